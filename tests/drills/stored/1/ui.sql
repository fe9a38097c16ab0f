BEGIN TRANSACTION;
CREATE TABLE access (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "access" VALUES('base_url','http://localhost:26073');
INSERT INTO "access" VALUES('cookie','hermes_ui_a17b63c4');
INSERT INTO "access" VALUES('password','600000$f5a1d7ef458cfe39a7bf3493b2729bbc$54ca95fecbcdf1b0913c7b91d701e1b9661dc6feaaf26416fe1f50d2a0776f9d');
CREATE TABLE allowed_files (path TEXT PRIMARY KEY);
INSERT INTO "allowed_files" VALUES('/stored/outside é.txt');
CREATE TABLE attachment_uses (
        agent TEXT NOT NULL, chat_id TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (agent, chat_id, key));
INSERT INTO "attachment_uses" VALUES('default','web_1ea5ac82513e3f141b69','51600da17884ab67e0b21c4572534e40');
CREATE TABLE attachments (
        key TEXT PRIMARY KEY, path BLOB NOT NULL, uploaded INTEGER NOT NULL, sent INTEGER NOT NULL DEFAULT 0);
INSERT INTO "attachments" VALUES('51600da17884ab67e0b21c4572534e40',CAST('/stored/hermes-workspace/uploads/季度 résumé 🙂.txt' AS BLOB),1,1);
CREATE TABLE branches (
        agent TEXT NOT NULL, session_id TEXT NOT NULL, chat_id TEXT NOT NULL, parent TEXT, anchor TEXT,
        prefix TEXT NOT NULL, history TEXT NOT NULL, PRIMARY KEY (agent, session_id),
        FOREIGN KEY (agent, chat_id) REFERENCES chats ON DELETE CASCADE);
INSERT INTO "branches" VALUES('default','old','old',NULL,NULL,'[{"id": "i0", "role": "user", "parts": [{"kind": "text", "text": "\u041d\u0430\u0440\u0432\u0430\u043b?"}], "time": 1700000000.0}, {"id": "i1", "role": "assistant", "parts": [{"kind": "text", "text": "\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"}], "time": 1700000000.0, "status": "done"}]','[{"role": "user", "content": "\u041d\u0430\u0440\u0432\u0430\u043b?"}, {"role": "assistant", "content": "\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"}]');
INSERT INTO "branches" VALUES('default','web_f18affb396c9239fe085','web_1ea5ac82513e3f141b69','web_1ea5ac82513e3f141b69','aacf42ab32a4aa7fe593b7b2-a','[{"id": "aacf42ab32a4aa7fe593b7b2-u", "role": "user", "parts": [{"kind": "text", "text": "\u0427\u0438\u0442\u0430\u0439"}, {"kind": "attachment", "path": "/stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt", "name": "\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt", "type": "text/plain", "size": 20, "content": "[Attached file: /stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt (text/plain, 20 bytes)]\n```\n\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n```"}], "time": 1799073392.9489596, "request_id": "r1", "row": 1}, {"id": "aacf42ab32a4aa7fe593b7b2-a", "role": "assistant", "parts": [{"kind": "reasoning", "text": "\u0414\u0443\u043c\u0430\u044e"}, {"kind": "tool", "call_id": "call_4e0624e5e27d076b", "name": "terminal", "preview": "echo \u00e9", "args": {"command": "echo \u00e9"}, "state": "done", "result": "{\"output\": \"\u00e9\", \"exit_code\": 0, \"error\": null}", "clipped": false, "duration": 0.701, "diff": null}, {"kind": "text", "text": "\u041f\u0440\u043e\u0447\u0438\u0442\u0430\u043b \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"}], "time": 1799073392.9489596, "status": "done", "stats": {"model": "scripted-a", "input_tokens": 3530, "output_tokens": 7, "seconds": 4.25, "cost": null}, "row": 2}]','[{"role": "user", "content": "\u0427\u0438\u0442\u0430\u0439\n\n[Attached file: /stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt (text/plain, 20 bytes)]\n```\n\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n```"}, {"role": "assistant", "content": "[Tool receipt: terminal]\nArguments: {\"command\": \"echo \u00e9\"}\nResult: {\"output\": \"\u00e9\", \"exit_code\": 0, \"error\": null}\n[End of receipt]\n\n\u041f\u0440\u043e\u0447\u0438\u0442\u0430\u043b \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"}]');
INSERT INTO "branches" VALUES('default','web_6491714629f297a51b4d','web_6491714629f297a51b4d',NULL,NULL,'[]','[{"role": "user", "content": "\u0427\u0438\u0442\u0430\u0439\n\n[Attached file: /stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt (text/plain, 20 bytes)]\n```\n\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n```"}, {"role": "assistant", "content": "[Tool receipt: terminal]\nArguments: {\"command\": \"echo \u00e9\"}\nResult: {\"output\": \"\u00e9\", \"exit_code\": 0, \"error\": null}\n[End of receipt]\n\n\u041f\u0440\u043e\u0447\u0438\u0442\u0430\u043b \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"}, {"role": "user", "content": "Zwei \u00f6"}, {"role": "assistant", "content": "Echo: Zwei \u00f6"}]');
INSERT INTO "branches" VALUES('default','channel_2e003cbe772290d4fc2b','channel_2e003cbe772290d4fc2b',NULL,NULL,'[{"id": "kickoff", "role": "notice", "parts": [{"kind": "notice", "notice": "kickoff", "text": "**\u00c9quipe \u4e8c** starts here. Its goal: \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n\nHermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`."}], "time": 1799073417.8215246}]','[{"role": "user", "content": "**\u00c9quipe \u4e8c** starts here. Its goal: \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n\nHermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`."}]');
CREATE TABLE browser_log (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, agent TEXT NOT NULL, action TEXT NOT NULL, detail TEXT NOT NULL,
    url TEXT NOT NULL, error TEXT NOT NULL
);
INSERT INTO "browser_log" VALUES(1,1.7990734383596069813e+09,'default','type','','','Champ fermé');
CREATE TABLE channels (id TEXT PRIMARY KEY, members TEXT NOT NULL, team TEXT UNIQUE REFERENCES teams);
INSERT INTO "channels" VALUES('channel_2e003cbe772290d4fc2b','["default", "luna"]','7e6c4be3');
CREATE TABLE chat_marks (
        agent TEXT NOT NULL,
        chat_id TEXT NOT NULL,
        title TEXT,
        pinned INTEGER NOT NULL DEFAULT 0,
        archived INTEGER,
        folder TEXT,
        read_at REAL,
        deleted_at REAL,
        PRIMARY KEY (agent, chat_id)
    );
INSERT INTO "chat_marks" VALUES('default','old','Старый',0,0,NULL,1700000000.0,NULL);
INSERT INTO "chat_marks" VALUES('default','web_1ea5ac82513e3f141b69',NULL,1,NULL,'Папка',NULL,NULL);
INSERT INTO "chat_marks" VALUES('default','web_9477f374e295aedccd8d',NULL,0,1,NULL,NULL,NULL);
INSERT INTO "chat_marks" VALUES('default','channel_2e003cbe772290d4fc2b','#équipe-二',0,NULL,NULL,1.79907341782152462006e+09,NULL);
CREATE TABLE chat_milestones (name TEXT PRIMARY KEY, time REAL NOT NULL);
INSERT INTO "chat_milestones" VALUES('first_start',1.79907339176301956174e+09);
INSERT INTO "chat_milestones" VALUES('ui-conversations.json',1.79907339182752442361e+09);
CREATE TABLE chats (
        agent TEXT NOT NULL, id TEXT NOT NULL, head TEXT NOT NULL, choices TEXT NOT NULL, aside_of TEXT,
        last_active REAL NOT NULL, opening TEXT NOT NULL, PRIMARY KEY (agent, id));
INSERT INTO "chats" VALUES('default','old','old','{"workspace": null}',NULL,1700000000.0,'Нарвал?');
INSERT INTO "chats" VALUES('default','web_1ea5ac82513e3f141b69','web_f18affb396c9239fe085','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null}',NULL,1.79907339867474627497e+09,'Читай');
INSERT INTO "chats" VALUES('default','web_6491714629f297a51b4d','web_6491714629f297a51b4d','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null}','web_1ea5ac82513e3f141b69',1.79907339936004734043e+09,'');
INSERT INTO "chats" VALUES('default','web_9477f374e295aedccd8d','web_9477f374e295aedccd8d','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null}',NULL,1.79907340098941063879e+09,'Échoue');
INSERT INTO "chats" VALUES('default','channel_2e003cbe772290d4fc2b','channel_2e003cbe772290d4fc2b','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null}',NULL,1.79907342773166728025e+09,'#équipe-二');
INSERT INTO "chats" VALUES('default','web_3062fa88279021131dc7','web_3062fa88279021131dc7','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null}',NULL,1.7990734390624895096e+09,'Raconte');
CREATE TABLE containers (agent TEXT PRIMARY KEY, was_shared INTEGER NOT NULL, was_up INTEGER NOT NULL);
INSERT INTO "containers" VALUES('luna',1,0);
INSERT INTO "containers" VALUES('default',0,0);
CREATE TABLE deck_links (
        hash TEXT PRIMARY KEY, deck_id TEXT NOT NULL REFERENCES decks ON DELETE CASCADE, expires REAL NOT NULL);
INSERT INTO "deck_links" VALUES('416ccf99cb8b9a831ad380e1f17590c3a34af1327f7c0b31cb4df23598622faf','8e48c8edf76c',1.79915982784344124795e+09);
CREATE TABLE decks (
        id TEXT PRIMARY KEY, agent TEXT NOT NULL, chat_id TEXT NOT NULL, in_ui INTEGER NOT NULL, title TEXT NOT NULL,
        created REAL NOT NULL, round INTEGER NOT NULL, note TEXT NOT NULL, revision INTEGER NOT NULL,
        finished INTEGER NOT NULL, unsent INTEGER NOT NULL, reports INTEGER NOT NULL, reported TEXT NOT NULL,
        cards TEXT NOT NULL);
INSERT INTO "decks" VALUES('8e48c8edf76c','default','s_0c6f9f0fa134',0,'季度 résumé 🙂',1.7990734278315198421e+09,1,'',2,0,0,0,'{}','[[1, "Zo\u00eb", "text", null, null, 1, "", "", "keep", "Tr\u00e8s bien", 1], [2, "\u674e", "image", "/stored/hermes-workspace/\u00e9.gif", "image/gif", 1, "", "", null, "", 0]]');
CREATE TABLE devices (
    id TEXT PRIMARY KEY, secret TEXT NOT NULL UNIQUE, name TEXT NOT NULL, kind TEXT NOT NULL,
    created REAL NOT NULL, last_seen REAL
);
INSERT INTO "devices" VALUES('899e773ca3654405','7bbe07d8258bf941cd55f308b6383fbc5a8475c3895288dd280cd202eed2b534','Unknown device (shared browser)','extension',1.79907343832014751435e+09,1.79907343832014751435e+09);
INSERT INTO "devices" VALUES('8ca1befd1d7d570b','2b3410a317b54529ee183d746881db83ce837d867b61964f435a3bcf9ad440c3','季度 résumé 🙂','token',1.79907343837534475323e+09,1.79907343838188743586e+09);
INSERT INTO "devices" VALUES('ee36e883de00f70e','35ec24dc93deca3ff0aada120f6c1f0bc82546f5250a3234cdb50cb853938bdc','Unknown device','password',1.79907343904817485806e+09,1.79907343904817485806e+09);
CREATE TABLE file_trash (id TEXT PRIMARY KEY, path TEXT NOT NULL, deleted REAL NOT NULL);
INSERT INTO "file_trash" VALUES('e3c312c62b3744f8','/stored/Проект/старый.txt',1.79907339186664509775e+09);
CREATE TABLE imported_texts (
        agent TEXT NOT NULL, chat_id TEXT NOT NULL, message_id TEXT NOT NULL, role TEXT NOT NULL,
        folded TEXT NOT NULL, text TEXT NOT NULL
    );
INSERT INTO "imported_texts" VALUES('default','old','i0','user','нарвал?','Нарвал?');
INSERT INTO "imported_texts" VALUES('default','old','i1','assistant','季度 resume 🙂','季度 résumé 🙂');
CREATE TABLE journal (
        turn_id TEXT NOT NULL REFERENCES turns ON DELETE CASCADE, seq INTEGER NOT NULL, type TEXT NOT NULL,
        data TEXT NOT NULL, hermes_seq INTEGER, PRIMARY KEY (turn_id, seq));
INSERT INTO "journal" VALUES('6b07a5c642670aaf29c6231d',1,'start','{"messages": [{"id": "6b07a5c642670aaf29c6231d-u", "role": "user", "parts": [{"kind": "text", "text": "Raconte"}], "time": 1799073439.0630226, "request_id": null}, {"id": "6b07a5c642670aaf29c6231d-a", "role": "assistant", "parts": [], "time": 1799073439.0630226, "status": "streaming"}], "run": {"stream_id": "6b07a5c642670aaf29c6231d", "message_id": "6b07a5c642670aaf29c6231d-a", "seq": 1, "started": 1799073439.0631835, "status": {"phase": "starting", "detail": "", "since": 1799073439.0631835}, "approvals": []}, "stream_id": "6b07a5c642670aaf29c6231d", "session_id": "web_3062fa88279021131dc7", "agent": "default", "seq": 1}',NULL);
INSERT INTO "journal" VALUES('6b07a5c642670aaf29c6231d',2,'token','{"part": 0, "text": "Il", "stream_id": "6b07a5c642670aaf29c6231d", "session_id": "web_3062fa88279021131dc7", "agent": "default", "seq": 2}',0);
INSERT INTO "journal" VALUES('6b07a5c642670aaf29c6231d',3,'status','{"status": null, "halt": null, "stream_id": "6b07a5c642670aaf29c6231d", "session_id": "web_3062fa88279021131dc7", "agent": "default", "seq": 3}',0);
INSERT INTO "journal" VALUES('6b07a5c642670aaf29c6231d',4,'token','{"part": 0, "text": " \u00e9tait", "stream_id": "6b07a5c642670aaf29c6231d", "session_id": "web_3062fa88279021131dc7", "agent": "default", "seq": 4}',1);
CREATE TABLE mask_keys (value BLOB NOT NULL);
INSERT INTO "mask_keys" VALUES(X'7DEB03AD5BD1E812C4811B447B17154D4F63CFFCE22E7ED194EDF139A7F13347');
CREATE TABLE mcp_edits (
    agent TEXT NOT NULL, name TEXT NOT NULL, time REAL NOT NULL, PRIMARY KEY (agent, name));
INSERT INTO "mcp_edits" VALUES('default','notes',1.79907339248457837097e+09);
CREATE TABLE memory_versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, agent TEXT NOT NULL, target TEXT NOT NULL,
    text TEXT NOT NULL, author TEXT NOT NULL, time REAL NOT NULL);
INSERT INTO "memory_versions" VALUES(1,'default','memory','','hermes',1.79907339182933974268e+09);
INSERT INTO "memory_versions" VALUES(2,'default','user','','hermes',1.79907339182958984371e+09);
INSERT INTO "memory_versions" VALUES(3,'default','memory','季度 résumé 🙂','you',1.79907339201735019685e+09);
INSERT INTO "memory_versions" VALUES(4,'default','memory','Пьёт чай','you',1.79907339203596615788e+09);
INSERT INTO "memory_versions" VALUES(5,'luna','memory','','hermes',1.79907340583684563634e+09);
INSERT INTO "memory_versions" VALUES(6,'luna','user','','hermes',1.79907340583710908892e+09);
CREATE TABLE messaging_edits (
    agent TEXT NOT NULL, platform TEXT NOT NULL, time REAL NOT NULL, PRIMARY KEY (agent, platform));
INSERT INTO "messaging_edits" VALUES('luna','slack',1.7990734279546020031e+09);
CREATE TABLE pairing_codes (
    secret TEXT PRIMARY KEY, code TEXT NOT NULL, name TEXT NOT NULL, created REAL NOT NULL,
    approved INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "pairing_codes" VALUES('7bbe07d8258bf941cd55f308b6383fbc5a8475c3895288dd280cd202eed2b534','35FCRY','Unknown device (shared browser)',1.79907343830884766579e+09,1);
INSERT INTO "pairing_codes" VALUES('af6cec9a1db6c71727a849e45c90b29c53eaa097dc03ac79333f4fc45c2e6738','CUK4V6','Unknown device (shared browser)',1.79907343831282949446e+09,0);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('base_system_prompt','"\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"');
INSERT INTO "settings" VALUES('decks','true');
INSERT INTO "settings" VALUES('browser','true');
CREATE TABLE setup_outcomes (step TEXT PRIMARY KEY, outcome TEXT NOT NULL);
INSERT INTO "setup_outcomes" VALUES('migrate','skipped');
CREATE TABLE sign_in_links (secret TEXT PRIMARY KEY, expires REAL NOT NULL);
INSERT INTO "sign_in_links" VALUES('1b13f7564589971d6fcf63cfb7ca159668f96eeb2d62f5ba53eefb4d9ecfdc04',1.79907403905206179613e+09);
CREATE TABLE skill_changes (agent TEXT PRIMARY KEY, time REAL NOT NULL);
INSERT INTO "skill_changes" VALUES('default',1.79907341603735375402e+09);
CREATE TABLE spaces (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
INSERT INTO "spaces" VALUES(1,'/stored/hermes-workspace','Workspace');
INSERT INTO "spaces" VALUES(2,'/stored/Проект','季度 résumé 🙂');
CREATE TABLE teams (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, goal TEXT NOT NULL, members TEXT NOT NULL, job TEXT NOT NULL,
        skill TEXT NOT NULL);
INSERT INTO "teams" VALUES('7e6c4be3','Équipe 二','季度 résumé 🙂','["default", "luna"]','93b3074351ea','delegate-quipe-7e6c');
CREATE TABLE turns (
        id TEXT PRIMARY KEY, agent TEXT NOT NULL, chat_id TEXT NOT NULL, session_id TEXT, state TEXT NOT NULL,
        request_id TEXT, run_id TEXT, after_row INTEGER NOT NULL, user_row INTEGER, last_row INTEGER NOT NULL,
        created REAL NOT NULL, context_tokens INTEGER, error TEXT, stats TEXT NOT NULL, options TEXT NOT NULL,
        text TEXT NOT NULL, parts TEXT NOT NULL, UNIQUE (agent, request_id),
        FOREIGN KEY (agent, chat_id) REFERENCES chats ON DELETE CASCADE);
INSERT INTO "turns" VALUES('aacf42ab32a4aa7fe593b7b2','default','web_1ea5ac82513e3f141b69','web_1ea5ac82513e3f141b69','done','r1','run_9937894dbd0441b1a0c4d812d814f6b3',0,1,4,1.79907339294895958904e+09,1777,NULL,'{"model": "scripted-a", "input_tokens": 3530, "output_tokens": 7, "seconds": 4.25, "cost": null}','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [{"kind": "attachment", "path": "/stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt", "name": "\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt", "type": "text/plain", "size": 20, "content": "[Attached file: /stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt (text/plain, 20 bytes)]\n```\n\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n```"}], "waited": false, "speaker": null, "posted": true, "cost": null, "context_window": 200000}','Читай','[]');
INSERT INTO "turns" VALUES('562fd2bf3ffcce0117d23eb9','default','web_1ea5ac82513e3f141b69','web_1ea5ac82513e3f141b69','done',NULL,'run_8288d61d46734c7993c2f6eee4435437',4,5,6,1.79907339724582624436e+09,1782,NULL,'{"model": "scripted-a", "input_tokens": 1778, "output_tokens": 4, "seconds": 0.56, "cost": null}','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null, "context_window": 200000}','Zwei ä','[]');
INSERT INTO "turns" VALUES('2b8fa6c436d125ddd0a0cc2d','default','web_1ea5ac82513e3f141b69','web_f18affb396c9239fe085','done',NULL,'run_dd370eb6441a483bb81a50a08eaf2d82',0,7,8,1799073397.90447,1881,NULL,'{"model": "scripted-a", "input_tokens": 1877, "output_tokens": 4, "seconds": 0.77, "cost": null}','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null, "context_window": 200000}','Zwei ö','[]');
INSERT INTO "turns" VALUES('9eee624ac5e132ac5669b307','default','web_6491714629f297a51b4d','web_6491714629f297a51b4d','done',NULL,'run_889be2d473f9436dbe2ddfb12cc6478e',0,9,10,1.79907339871771526336e+09,1929,NULL,'{"model": "scripted-a", "input_tokens": 1925, "output_tokens": 4, "seconds": 0.64, "cost": null}','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null, "context_window": 200000}','À part','[]');
INSERT INTO "turns" VALUES('24996e2abec0874498fbf439','default','web_9477f374e295aedccd8d','web_9477f374e295aedccd8d','failed',NULL,'run_b690dc109d904559b74c4ab8370dea2e',0,11,12,1.79907339943275427825e+09,NULL,'HTTP 400: Refusé','null','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null}','Échoue','[]');
INSERT INTO "turns" VALUES('402b88f753737a1e72b3b6c0','default','web_9477f374e295aedccd8d','web_9477f374e295aedccd8d','paused',NULL,'run_9200f48eabce48a5aaf59373f5d3f3d5',12,13,14,1.79907340027055597303e+09,NULL,NULL,'null','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null}','Pausé','[]');
INSERT INTO "turns" VALUES('a32f91a7f8fcbf7b500b9a32','default','web_9477f374e295aedccd8d',NULL,'queued',NULL,NULL,0,NULL,0,1.79907340052483892436e+09,NULL,NULL,'null','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": true, "speaker": null}','В очереди','[]');
INSERT INTO "turns" VALUES('f1ef3cfa63daa8f742341e7e','default','channel_2e003cbe772290d4fc2b','channel_2e003cbe772290d4fc2b','done',NULL,'run_0068b10137f740f4ab560a2e6c3d8d50',0,NULL,0,1.79907341784024882311e+09,2439,NULL,'{"model": "scripted-a", "input_tokens": 2396, "output_tokens": 43, "seconds": 8.91, "cost": null}','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": "default", "posted": true, "cost": null, "context_window": 200000}','Привет','[{"kind": "text", "text": "Echo: **\u00c9quipe \u4e8c** starts here. Its goal: \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n\nHermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`.\n\n\u041f\u0440\u0438\u0432\u0435\u0442"}]');
INSERT INTO "turns" VALUES('7866c7b460498986105dd803','default','channel_2e003cbe772290d4fc2b','channel_2e003cbe772290d4fc2b','done',NULL,'run_134d6746d1b14501b58d30068c249fe4',0,NULL,0,1.79907342676536393171e+09,2111,NULL,'{"model": "scripted-a", "input_tokens": 1986, "output_tokens": 125, "seconds": 0.97, "cost": null}','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": "luna", "follows": "f1ef3cfa63daa8f742341e7e", "posted": true, "cost": null, "context_window": 200000}','','[{"kind": "text", "text": "Echo: **\u00c9quipe \u4e8c** starts here. Its goal: \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n\nHermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`.\n\n\u041f\u0440\u0438\u0432\u0435\u0442\n\n[From the agent Hermes, not from the user]\nEcho: **\u00c9quipe \u4e8c** starts here. Its goal: \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n\nHermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`.\n\n\u041f\u0440\u0438\u0432\u0435\u0442\n[End of quote]\n\nIt is your turn, Luna. Answer the user''s latest message, building on what the others have said."}]');
INSERT INTO "turns" VALUES('6b07a5c642670aaf29c6231d','default','web_3062fa88279021131dc7','web_3062fa88279021131dc7','running',NULL,'run_bf12bc4abb134ebbaa53fc661446f5dd',0,NULL,0,1.79907343906302261355e+09,NULL,NULL,'null','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null}','Raconte','[]');
CREATE TABLE versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO "versions" VALUES('access',3);
INSERT INTO "versions" VALUES('chat',1);
INSERT INTO "versions" VALUES('sessions',1);
INSERT INTO "versions" VALUES('attachments',1);
INSERT INTO "versions" VALUES('spaces',1);
INSERT INTO "versions" VALUES('files',1);
INSERT INTO "versions" VALUES('skills',1);
INSERT INTO "versions" VALUES('memory',1);
INSERT INTO "versions" VALUES('mcp',1);
INSERT INTO "versions" VALUES('maintenance',1);
INSERT INTO "versions" VALUES('setup',1);
INSERT INTO "versions" VALUES('messaging',1);
INSERT INTO "versions" VALUES('containers',1);
INSERT INTO "versions" VALUES('teams',1);
INSERT INTO "versions" VALUES('decks',1);
INSERT INTO "versions" VALUES('browser',1);
INSERT INTO "versions" VALUES('config',1);
CREATE INDEX chats_by_activity ON chats (agent, last_active);
CREATE INDEX chats_by_owner ON chats (agent, aside_of);
CREATE INDEX branches_by_chat ON branches (agent, chat_id);
CREATE INDEX turns_by_chat ON turns (agent, chat_id, state);
CREATE INDEX turns_by_row ON turns (agent, session_id, last_row);
CREATE INDEX turns_unstored ON turns (agent, created) WHERE user_row IS NULL OR parts != '[]';
CREATE INDEX turns_open ON turns (state) WHERE state IN ('queued', 'running');
CREATE INDEX memory_versions_by_file ON memory_versions (agent, target, id)
;
CREATE INDEX decks_by_age ON decks (agent, created);
CREATE INDEX decks_unsent ON decks (unsent) WHERE unsent;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('spaces',2);
INSERT INTO "sqlite_sequence" VALUES('memory_versions',6);
COMMIT;
