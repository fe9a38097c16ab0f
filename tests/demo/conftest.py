import shutil

import pytest

from tests.support import REPO
from tests.support.git import commit, git


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """A repository of the files as they are now, committed or not, with nothing built or installed in it."""
    folder = tmp_path_factory.mktemp("clone")
    for name in git(REPO, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (REPO / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPO / name, folder / name)
    commit(folder)
    return folder
