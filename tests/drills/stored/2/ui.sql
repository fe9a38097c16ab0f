CREATE VIRTUAL TABLE channel_index
            USING fts5(tokens, turn_id UNINDEXED, tokenize = ascii, detail = none, prefix = '1 2 3 4');
BEGIN TRANSACTION;
CREATE TABLE access (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "access" VALUES('base_url','http://localhost:23048');
INSERT INTO "access" VALUES('cookie','hermes_ui_185217b5');
INSERT INTO "access" VALUES('password','600000$ca24e54ee484eb785bd9dfca3a8111ab$bed14c5cd9f7a88e482359d3de4c340942db50c266e4f5d88d918a3bf3beafd2');
CREATE TABLE allowed_files (path TEXT PRIMARY KEY);
INSERT INTO "allowed_files" VALUES('/stored/outside é.txt');
CREATE TABLE attachment_uses (
        agent TEXT NOT NULL, chat_id TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (agent, chat_id, key));
INSERT INTO "attachment_uses" VALUES('default','web_e0f3d049b405e7606012','e5134f149bd024af7cbd8fb884b2990c');
CREATE TABLE attachments (
        key TEXT PRIMARY KEY, path BLOB NOT NULL, uploaded INTEGER NOT NULL, sent INTEGER NOT NULL DEFAULT 0);
INSERT INTO "attachments" VALUES('e5134f149bd024af7cbd8fb884b2990c',CAST('/stored/hermes-workspace/uploads/季度 résumé 🙂.txt' AS BLOB),1,1);
CREATE TABLE branches (
        agent TEXT NOT NULL, session_id TEXT NOT NULL, chat_id TEXT NOT NULL, parent TEXT, anchor TEXT,
        prefix TEXT NOT NULL, history TEXT NOT NULL, PRIMARY KEY (agent, session_id),
        FOREIGN KEY (agent, chat_id) REFERENCES chats ON DELETE CASCADE);
INSERT INTO "branches" VALUES('default','old','old',NULL,NULL,'[{"id": "i0", "role": "user", "parts": [{"kind": "text", "text": "\u041d\u0430\u0440\u0432\u0430\u043b?"}], "time": 1700000000.0}, {"id": "i1", "role": "assistant", "parts": [{"kind": "text", "text": "\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"}], "time": 1700000000.0, "status": "done"}]','[{"role": "user", "content": "\u041d\u0430\u0440\u0432\u0430\u043b?"}, {"role": "assistant", "content": "\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"}]');
INSERT INTO "branches" VALUES('default','web_9f244cd1264fc602c502','web_e0f3d049b405e7606012','web_e0f3d049b405e7606012','8a1bf568d3c7a8894fe79ddb-a','[{"id": "8a1bf568d3c7a8894fe79ddb-u", "role": "user", "parts": [{"kind": "text", "text": "\u0427\u0438\u0442\u0430\u0439"}, {"kind": "attachment", "path": "/stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt", "name": "\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt", "type": "text/plain", "size": 20, "content": "[Attached file: /stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt (text/plain, 20 bytes)]\n```\n\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n```"}], "time": 1799078998.2605863, "request_id": "r1", "row": 1}, {"id": "8a1bf568d3c7a8894fe79ddb-a", "role": "assistant", "parts": [{"kind": "reasoning", "text": "\u0414\u0443\u043c\u0430\u044e"}, {"kind": "tool", "call_id": "call_6005ec0ee9dc98e6", "name": "terminal", "preview": "echo \u00e9", "args": {"command": "echo \u00e9"}, "state": "done", "result": "{\"output\": \"\u00e9\", \"exit_code\": 0, \"error\": null}", "clipped": false, "duration": 0.33, "diff": null}, {"kind": "text", "text": "\u041f\u0440\u043e\u0447\u0438\u0442\u0430\u043b \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"}], "time": 1799078998.2605863, "status": "done", "stats": {"model": "scripted-a", "input_tokens": 3530, "output_tokens": 7, "seconds": 2.71, "cost": null}, "row": 2}]','[{"role": "user", "content": "\u0427\u0438\u0442\u0430\u0439\n\n[Attached file: /stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt (text/plain, 20 bytes)]\n```\n\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n```"}, {"role": "assistant", "content": "[Tool receipt: terminal]\nArguments: {\"command\": \"echo \u00e9\"}\nResult: {\"output\": \"\u00e9\", \"exit_code\": 0, \"error\": null}\n[End of receipt]\n\n\u041f\u0440\u043e\u0447\u0438\u0442\u0430\u043b \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"}]');
INSERT INTO "branches" VALUES('default','web_08b39c4201148a48f1a8','web_08b39c4201148a48f1a8',NULL,NULL,'[]','[{"role": "user", "content": "\u0427\u0438\u0442\u0430\u0439\n\n[Attached file: /stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt (text/plain, 20 bytes)]\n```\n\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n```"}, {"role": "assistant", "content": "[Tool receipt: terminal]\nArguments: {\"command\": \"echo \u00e9\"}\nResult: {\"output\": \"\u00e9\", \"exit_code\": 0, \"error\": null}\n[End of receipt]\n\n\u041f\u0440\u043e\u0447\u0438\u0442\u0430\u043b \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"}, {"role": "user", "content": "Zwei \u00f6"}, {"role": "assistant", "content": "Echo: Zwei \u00f6"}]');
INSERT INTO "branches" VALUES('default','channel_cf20bac19b4ce3512489','channel_cf20bac19b4ce3512489',NULL,NULL,'[{"id": "kickoff", "role": "notice", "parts": [{"kind": "notice", "notice": "kickoff", "text": "**\u00c9quipe \u4e8c** starts here. Its goal: \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n\nHermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`."}], "time": 1799079015.1584818}]','[{"role": "user", "content": "**\u00c9quipe \u4e8c** starts here. Its goal: \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n\nHermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`."}]');
CREATE TABLE browser_log (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, agent TEXT NOT NULL, action TEXT NOT NULL, detail TEXT NOT NULL,
    url TEXT NOT NULL, error TEXT NOT NULL
);
INSERT INTO "browser_log" VALUES(1,1.79907903741856694222e+09,'default','type','','','Champ fermé');
INSERT INTO "channel_index" VALUES('channelcf20bac19b4ce3512489 arts with т and ject oal ember 二 start rs ume luna rojec irst o ask anage al a ивет eryon 季度 here na the resum rst quipe manag esume nswer veryo first me ts nages then cho d ет ere re proje te goal h he ers rts or to e ect every s oject ho sume write es th r 度 tarts ne rite answe mes st swers ryone ct una rmes sk ite its uipe en ith ipe hen echo ges pe wers приве ages equip herme nd ривет t membe вет l mber yone er k n one ber ermes','d4cca0f3c2bc8e2168775ae0');
INSERT INTO "channel_index" VALUES('channelcf20bac19b4ce3512489 wer arts with т and ject oal ember 二 start is rs ume luna rojec irst o ask anage al test a ивет aid ding ve eryon 季度 what here na turn from the resum rst quipe manag sage uildi nswer esume veryo atest ur at first me ts nages then ge cho other ote agent d messa ng ет thers g ere re lates proje te urn goal h build ing he ers our rom rts it or id hat quote to e ect every s end oject ot om ho sume f write es th r 度 tarts your said swer ne rite answe m user lding mes not st swers ryone ct una rmes sk ite its have uipe ave est en ith ipe ser ent of hen echo ges pe wers nt приве ages equip gent hers essag herme ildin nd age rn ssage ривет on t membe вет l mber uote yone er k n one ber ermes','22b2b4ecafccaf6eaa97df7d');
CREATE TABLE channels (id TEXT PRIMARY KEY, members TEXT NOT NULL, team TEXT UNIQUE REFERENCES teams);
INSERT INTO "channels" VALUES('channel_cf20bac19b4ce3512489','["default", "luna"]','c60bcbfa');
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
INSERT INTO "chat_marks" VALUES('default','web_e0f3d049b405e7606012',NULL,1,NULL,'Папка',NULL,NULL);
INSERT INTO "chat_marks" VALUES('default','web_5b338976bb5de5d2d084',NULL,0,1,NULL,NULL,NULL);
INSERT INTO "chat_marks" VALUES('default','channel_cf20bac19b4ce3512489','#équipe-二',0,NULL,NULL,1.7990790151584818363e+09,NULL);
CREATE TABLE chat_milestones (name TEXT PRIMARY KEY, time REAL NOT NULL);
INSERT INTO "chat_milestones" VALUES('first_start',1.7990789974169836044e+09);
INSERT INTO "chat_milestones" VALUES('ui-conversations.json',1.79907899752320313453e+09);
CREATE TABLE chats (
        agent TEXT NOT NULL, id TEXT NOT NULL, head TEXT NOT NULL, choices TEXT NOT NULL, aside_of TEXT,
        last_active REAL NOT NULL, opening TEXT NOT NULL, PRIMARY KEY (agent, id));
INSERT INTO "chats" VALUES('default','old','old','{"workspace": null}',NULL,1700000000.0,'Нарвал?');
INSERT INTO "chats" VALUES('default','web_e0f3d049b405e7606012','web_9f244cd1264fc602c502','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null}',NULL,1.79907900190116024023e+09,'Читай');
INSERT INTO "chats" VALUES('default','web_08b39c4201148a48f1a8','web_08b39c4201148a48f1a8','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null}','web_e0f3d049b405e7606012',1.79907900232427644731e+09,'');
INSERT INTO "chats" VALUES('default','web_5b338976bb5de5d2d084','web_5b338976bb5de5d2d084','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null}',NULL,1.79907900333344936364e+09,'Échoue');
INSERT INTO "chats" VALUES('default','channel_cf20bac19b4ce3512489','channel_cf20bac19b4ce3512489','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null}',NULL,1.79907902538871097559e+09,'#équipe-二');
INSERT INTO "chats" VALUES('default','web_20332094f08ef07c1011','web_20332094f08ef07c1011','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null}',NULL,1.79907903917215371129e+09,'Raconte');
CREATE TABLE containers (agent TEXT PRIMARY KEY, was_shared INTEGER NOT NULL, was_up INTEGER NOT NULL);
INSERT INTO "containers" VALUES('luna',1,0);
INSERT INTO "containers" VALUES('default',0,0);
CREATE TABLE deck_links (
        hash TEXT PRIMARY KEY, deck_id TEXT NOT NULL REFERENCES decks ON DELETE CASCADE, expires REAL NOT NULL);
INSERT INTO "deck_links" VALUES('9bdeb92d910a787ee6c5e14edae63a4455847d11de4db16de464005f50b956f9','39e3cf77a2ff',1.79916542552398490907e+09);
CREATE TABLE decks (
        id TEXT PRIMARY KEY, agent TEXT NOT NULL, chat_id TEXT NOT NULL, in_ui INTEGER NOT NULL, title TEXT NOT NULL,
        created REAL NOT NULL, round INTEGER NOT NULL, note TEXT NOT NULL, revision INTEGER NOT NULL,
        finished INTEGER NOT NULL, unsent INTEGER NOT NULL, reports INTEGER NOT NULL, reported TEXT NOT NULL,
        cards TEXT NOT NULL);
INSERT INTO "decks" VALUES('39e3cf77a2ff','default','s_4fcc240b10f4',0,'季度 résumé 🙂',1.79907902546563458444e+09,1,'',2,0,0,0,'{}','[[1, "Zo\u00eb", "text", null, null, 1, "", "", "keep", "Tr\u00e8s bien", 1], [2, "\u674e", "image", "/stored/hermes-workspace/\u00e9.gif", "image/gif", 1, "", "", null, "", 0]]');
CREATE TABLE devices (
    id TEXT PRIMARY KEY, secret TEXT NOT NULL UNIQUE, name TEXT NOT NULL, kind TEXT NOT NULL,
    created REAL NOT NULL, last_seen REAL
);
INSERT INTO "devices" VALUES('26d94cd03dc065ae','6d6236ef14065886d4d28affbb2e239702bd6aac6cce9396872428563654cc75','Unknown device (shared browser)','extension',1.79907903739561367034e+09,1.79907903739561367034e+09);
INSERT INTO "devices" VALUES('f690cd62cedb57cd','8c572bcb96d13feb7b4d410312dea53bd16946ea7fd59562f85ae0d9112e4b25','季度 résumé 🙂','token',1.79907903742420911784e+09,1.79907903743345570562e+09);
INSERT INTO "devices" VALUES('abefb50f875bf471','0942a93c0f4011515eb55962bd23c73f94a7ac949e8705ca98b7d4170c3755a8','Unknown device','password',1.79907903910861420634e+09,1.79907903910861420634e+09);
CREATE TABLE file_trash (id TEXT PRIMARY KEY, path TEXT NOT NULL, deleted REAL NOT NULL);
INSERT INTO "file_trash" VALUES('540acab01115e8dd','/stored/Проект/старый.txt',1.79907899754593229293e+09);
CREATE TABLE imported_texts (
        agent TEXT NOT NULL, chat_id TEXT NOT NULL, message_id TEXT NOT NULL, role TEXT NOT NULL,
        folded TEXT NOT NULL, text TEXT NOT NULL
    );
INSERT INTO "imported_texts" VALUES('default','old','i0','user','нарвал?','Нарвал?');
INSERT INTO "imported_texts" VALUES('default','old','i1','assistant','季度 resume 🙂','季度 résumé 🙂');
CREATE TABLE journal (
        turn_id TEXT NOT NULL REFERENCES turns ON DELETE CASCADE, seq INTEGER NOT NULL, type TEXT NOT NULL,
        data TEXT NOT NULL, hermes_seq INTEGER, PRIMARY KEY (turn_id, seq));
INSERT INTO "journal" VALUES('0a412790191238a5a48c814a',1,'start','{"messages": [{"id": "0a412790191238a5a48c814a-u", "role": "user", "parts": [{"kind": "text", "text": "Raconte"}], "time": 1799079039.172887, "request_id": null}, {"id": "0a412790191238a5a48c814a-a", "role": "assistant", "parts": [], "time": 1799079039.172887, "status": "streaming"}], "run": {"stream_id": "0a412790191238a5a48c814a", "message_id": "0a412790191238a5a48c814a-a", "seq": 1, "started": 1799079039.173067, "status": {"phase": "starting", "detail": "", "since": 1799079039.173067}, "approvals": []}, "stream_id": "0a412790191238a5a48c814a", "session_id": "web_20332094f08ef07c1011", "agent": "default", "seq": 1}',NULL);
INSERT INTO "journal" VALUES('0a412790191238a5a48c814a',2,'token','{"part": 0, "text": "Il", "stream_id": "0a412790191238a5a48c814a", "session_id": "web_20332094f08ef07c1011", "agent": "default", "seq": 2}',0);
INSERT INTO "journal" VALUES('0a412790191238a5a48c814a',3,'status','{"status": null, "halt": null, "stream_id": "0a412790191238a5a48c814a", "session_id": "web_20332094f08ef07c1011", "agent": "default", "seq": 3}',0);
INSERT INTO "journal" VALUES('0a412790191238a5a48c814a',4,'token','{"part": 0, "text": " \u00e9tait", "stream_id": "0a412790191238a5a48c814a", "session_id": "web_20332094f08ef07c1011", "agent": "default", "seq": 4}',1);
CREATE TABLE mask_keys (value BLOB NOT NULL);
INSERT INTO "mask_keys" VALUES(X'5C8DAF5F26010C961310FC1B5478B7F9BE942339EF0075536F87242F4834AA3D');
CREATE TABLE mcp_edits (
    agent TEXT NOT NULL, name TEXT NOT NULL, time REAL NOT NULL, PRIMARY KEY (agent, name));
INSERT INTO "mcp_edits" VALUES('default','notes',1.79907899794428730011e+09);
CREATE TABLE memory_versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, agent TEXT NOT NULL, target TEXT NOT NULL,
    text TEXT NOT NULL, author TEXT NOT NULL, time REAL NOT NULL);
INSERT INTO "memory_versions" VALUES(1,'default','memory','','hermes',1.79907899750445175171e+09);
INSERT INTO "memory_versions" VALUES(2,'default','user','','hermes',1.79907899750469374659e+09);
INSERT INTO "memory_versions" VALUES(3,'default','memory','季度 résumé 🙂','you',1.79907899759914135934e+09);
INSERT INTO "memory_versions" VALUES(4,'default','memory','Пьёт чай','you',1.79907899761652970314e+09);
INSERT INTO "memory_versions" VALUES(5,'luna','memory','','hermes',1.79907900551782512664e+09);
INSERT INTO "memory_versions" VALUES(6,'luna','user','','hermes',1.79907900551799702646e+09);
CREATE TABLE messaging_edits (
    agent TEXT NOT NULL, platform TEXT NOT NULL, time REAL NOT NULL, PRIMARY KEY (agent, platform));
INSERT INTO "messaging_edits" VALUES('luna','slack',1.79907902570301389696e+09);
CREATE TABLE pairing_codes (
    secret TEXT PRIMARY KEY, code TEXT NOT NULL, name TEXT NOT NULL, created REAL NOT NULL,
    approved INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "pairing_codes" VALUES('6d6236ef14065886d4d28affbb2e239702bd6aac6cce9396872428563654cc75','3S26YS','Unknown device (shared browser)',1.79907903737969732289e+09,1);
INSERT INTO "pairing_codes" VALUES('8182c572927b33d525e4072f7566cf2f53f771e8ddddd81be6c158865995cc3a','68Z8KV','Unknown device (shared browser)',1.79907903739106321333e+09,0);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('base_system_prompt','"\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42"');
INSERT INTO "settings" VALUES('decks','true');
INSERT INTO "settings" VALUES('browser','true');
CREATE TABLE setup_outcomes (step TEXT PRIMARY KEY, outcome TEXT NOT NULL);
INSERT INTO "setup_outcomes" VALUES('migrate','skipped');
CREATE TABLE sign_in_links (secret TEXT PRIMARY KEY, expires REAL NOT NULL);
INSERT INTO "sign_in_links" VALUES('047ad6e79e89b9d62e46a51b2bd6de0a5e14f49cf84e80d193690e97aa07dc04',1.79907963911052632332e+09);
CREATE TABLE skill_changes (agent TEXT PRIMARY KEY, time REAL NOT NULL);
INSERT INTO "skill_changes" VALUES('default',1.79907901340444087989e+09);
CREATE TABLE spaces (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
INSERT INTO "spaces" VALUES(1,'/stored/hermes-workspace','Workspace');
INSERT INTO "spaces" VALUES(2,'/stored/Проект','季度 résumé 🙂');
CREATE TABLE teams (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, goal TEXT NOT NULL, members TEXT NOT NULL, job TEXT NOT NULL,
        skill TEXT NOT NULL);
INSERT INTO "teams" VALUES('c60bcbfa','Équipe 二','季度 résumé 🙂','["default", "luna"]','c0fe9614b732','delegate-quipe-c60b');
CREATE TABLE turns (
        id TEXT PRIMARY KEY, agent TEXT NOT NULL, chat_id TEXT NOT NULL, session_id TEXT, state TEXT NOT NULL,
        request_id TEXT, run_id TEXT, after_row INTEGER NOT NULL, user_row INTEGER, last_row INTEGER NOT NULL,
        created REAL NOT NULL, context_tokens INTEGER, error TEXT, stats TEXT NOT NULL, options TEXT NOT NULL,
        text TEXT NOT NULL, parts TEXT NOT NULL, UNIQUE (agent, request_id),
        FOREIGN KEY (agent, chat_id) REFERENCES chats ON DELETE CASCADE);
INSERT INTO "turns" VALUES('8a1bf568d3c7a8894fe79ddb','default','web_e0f3d049b405e7606012','web_e0f3d049b405e7606012','done','r1','run_15253aa456974b80a6be5f1ab5b7a11a',0,1,4,1.79907899826058626175e+09,1777,NULL,'{"model": "scripted-a", "input_tokens": 3530, "output_tokens": 7, "seconds": 2.71, "cost": null}','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [{"kind": "attachment", "path": "/stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt", "name": "\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt", "type": "text/plain", "size": 20, "content": "[Attached file: /stored/hermes-workspace/uploads/\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42.txt (text/plain, 20 bytes)]\n```\n\u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n```"}], "waited": false, "speaker": null, "posted": true, "cost": null, "context_window": 200000}','Читай','[]');
INSERT INTO "turns" VALUES('8e95a08e21f6e709c8a2d329','default','web_e0f3d049b405e7606012','web_e0f3d049b405e7606012','done',NULL,'run_2b02ffcb3df14ab88672a11470427c11',4,5,6,1.79907900104572772981e+09,1782,NULL,'{"model": "scripted-a", "input_tokens": 1778, "output_tokens": 4, "seconds": 0.38, "cost": null}','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null, "context_window": 200000}','Zwei ä','[]');
INSERT INTO "turns" VALUES('fa97af76e372bbd908a6b6e7','default','web_e0f3d049b405e7606012','web_9f244cd1264fc602c502','done',NULL,'run_d410234fb2134479895b7947c3f4f0a6',0,7,8,1.79907900148107647892e+09,1881,NULL,'{"model": "scripted-a", "input_tokens": 1877, "output_tokens": 4, "seconds": 0.42, "cost": null}','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null, "context_window": 200000}','Zwei ö','[]');
INSERT INTO "turns" VALUES('14517cdd8db73ca31210638e','default','web_08b39c4201148a48f1a8','web_08b39c4201148a48f1a8','done',NULL,'run_ac8b65968d65475eb03b2db9b13567f7',0,9,10,1.79907900193330478667e+09,1929,NULL,'{"model": "scripted-a", "input_tokens": 1925, "output_tokens": 4, "seconds": 0.39, "cost": null}','{"workspace": "/stored/\u041f\u0440\u043e\u0435\u043a\u0442", "model": null, "reasoning_effort": "low", "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null, "context_window": 200000}','À part','[]');
INSERT INTO "turns" VALUES('d722f68248be7e6155ee4290','default','web_5b338976bb5de5d2d084','web_5b338976bb5de5d2d084','failed',NULL,'run_36745c95e8c3417c8264f2476bf75f73',0,11,12,1.79907900234642219544e+09,NULL,'HTTP 400: Refusé','null','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null}','Échoue','[]');
INSERT INTO "turns" VALUES('56ffc2a143659895c6a0e022','default','web_5b338976bb5de5d2d084','web_5b338976bb5de5d2d084','paused',NULL,'run_1bf6945692694a54947d661657c8661a',12,13,14,1.79907900274005246163e+09,NULL,NULL,'null','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null}','Pausé','[]');
INSERT INTO "turns" VALUES('11ac3b56722c191ab1667533','default','web_5b338976bb5de5d2d084',NULL,'queued',NULL,NULL,0,NULL,0,1.79907900293024063109e+09,NULL,NULL,'null','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": true, "speaker": null}','В очереди','[]');
INSERT INTO "turns" VALUES('d4cca0f3c2bc8e2168775ae0','default','channel_cf20bac19b4ce3512489','channel_cf20bac19b4ce3512489','done',NULL,'run_ed8bdd065aa1400a8fa80b21cc354f71',0,NULL,0,1.79907901526848316197e+09,2438,NULL,'{"model": "scripted-a", "input_tokens": 2395, "output_tokens": 43, "seconds": 8.31, "cost": null}','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": "default", "posted": true, "cost": null, "context_window": 200000}','Привет','[{"kind": "text", "text": "Echo: **\u00c9quipe \u4e8c** starts here. Its goal: \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n\nHermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`.\n\n\u041f\u0440\u0438\u0432\u0435\u0442"}]');
INSERT INTO "turns" VALUES('22b2b4ecafccaf6eaa97df7d','default','channel_cf20bac19b4ce3512489','channel_cf20bac19b4ce3512489','done',NULL,'run_0916100057b94c538ace118b3dc28492',0,NULL,0,1.79907902362729811671e+09,2111,NULL,'{"model": "scripted-a", "input_tokens": 1986, "output_tokens": 125, "seconds": 1.76, "cost": null}','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": "luna", "follows": "d4cca0f3c2bc8e2168775ae0", "posted": true, "cost": null, "context_window": 200000}','','[{"kind": "text", "text": "Echo: **\u00c9quipe \u4e8c** starts here. Its goal: \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n\nHermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`.\n\n\u041f\u0440\u0438\u0432\u0435\u0442\n\n[From the agent Hermes, not from the user]\nEcho: **\u00c9quipe \u4e8c** starts here. Its goal: \u5b63\u5ea6 r\u00e9sum\u00e9 \ud83d\ude42\n\nHermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`.\n\n\u041f\u0440\u0438\u0432\u0435\u0442\n[End of quote]\n\nIt is your turn, Luna. Answer the user''s latest message, building on what the others have said."}]');
INSERT INTO "turns" VALUES('0a412790191238a5a48c814a','default','web_20332094f08ef07c1011','web_20332094f08ef07c1011','running',NULL,'run_fc946e96f3ae4d16bfd5d171e0817bb0',0,NULL,0,1.79907903917288708689e+09,NULL,NULL,'null','{"workspace": "/stored/hermes-workspace", "model": null, "reasoning_effort": null, "personality": null, "base_system_prompt": null, "urgent": false, "attachments": [], "waited": false, "speaker": null, "posted": true, "cost": null}','Raconte','[]');
CREATE TABLE versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO "versions" VALUES('access',3);
INSERT INTO "versions" VALUES('chat',2);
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
CREATE INDEX turns_open ON turns (state) WHERE state IN ('queued', 'running');
CREATE INDEX turns_of_chat ON turns (agent, chat_id);
CREATE INDEX turns_of_branch ON turns (agent, session_id);
CREATE INDEX turns_unstored ON turns (agent, created)
        WHERE (user_row IS NULL OR parts != '[]') AND (chat_id NOT GLOB 'channel_*' OR state IN ('queued', 'running'))
    ;
CREATE INDEX memory_versions_by_file ON memory_versions (agent, target, id)
;
CREATE INDEX decks_by_age ON decks (agent, created);
CREATE INDEX decks_unsent ON decks (unsent) WHERE unsent;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('spaces',2);
INSERT INTO "sqlite_sequence" VALUES('memory_versions',6);
COMMIT;
