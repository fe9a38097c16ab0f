"""Runs the helper named on the command line. Standard output carries its answer and nothing else."""

import gc
import json
import os
import runpy
import sys

if __name__ == "__main__":
    gc.set_threshold(200_000)  # by default it would walk the modules of Hermes again and again as they load
    with open(os.dup(1), "w") as answer:
        os.dup2(2, 1)  # Hermes, its plugins and their threads print at any time, also on the way out
        helper = runpy.run_path(sys.argv[1])["main"]
        try:
            reply = {"result": helper(json.load(sys.stdin))}
        except ValueError as error:
            reply = {"error": str(error)}
        answer.write("\n" + json.dumps(reply, default=str))
    gc.freeze()  # and once more on the way out
