def listed(server, **query):
    return [chat["id"] for chat in server.get("/api/sessions", **query)["sessions"]]
