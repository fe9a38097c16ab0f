INSERT INTO sessions (id, source, model, started_at, message_count, title) VALUES ('web_1ea5ac82513e3f141b69', 'dashboard', 'scripted-a', 1.7990733929957790374e+09, 6, '季度 résumé 🙂');
INSERT INTO sessions (id, source, model, started_at, message_count, title) VALUES ('web_f18affb396c9239fe085', 'dashboard', 'scripted-a', 1.79907339792324089998e+09, 2, 'Zwei ö');
INSERT INTO sessions (id, source, model, started_at, message_count, title) VALUES ('web_6491714629f297a51b4d', 'dashboard', 'scripted-a', 1.79907339873410582545e+09, 2, 'À part');
INSERT INTO sessions (id, source, started_at, message_count, title) VALUES ('web_9477f374e295aedccd8d', 'dashboard', 1.79907339945419573784e+09, 4, 'Pausé');
INSERT INTO sessions (id, source, model, started_at, message_count, title) VALUES ('seat_default_channel_2e003cbe772290d4fc2b', 'dashboard', 'scripted-a', 1.79907341787292599684e+09, 2, 'Привет');
INSERT INTO sessions (id, source, model, started_at, message_count) VALUES ('s_0c6f9f0fa134', 'telegram', 'scripted-a', 1.79907342780342841145e+09, 2);
INSERT INTO sessions (id, source, started_at, message_count, title) VALUES ('web_3062fa88279021131dc7', 'dashboard', 1.79907343908636212347e+09, 1, 'Raconte');
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (1, 'web_1ea5ac82513e3f141b69', 'user', 'Читай

[Attached file: /stored/hermes-workspace/uploads/季度 résumé 🙂.txt (text/plain, 20 bytes)]
```
季度 résumé 🙂
```', 1.79907339470600295067e+09, 1);
INSERT INTO messages (id, session_id, role, content, tool_calls, timestamp, reasoning, active) VALUES (2, 'web_1ea5ac82513e3f141b69', 'assistant', '', '[{"id": "call_4e0624e5e27d076b", "call_id": "call_4e0624e5e27d076b", "response_item_id": "fc_4e0624e5e27d076b", "type": "function", "function": {"name": "terminal", "arguments": "{\"command\": \"echo \\u00e9\"}"}}]', 1.79907339616444444658e+09, 'Думаю', 1);
INSERT INTO messages (id, session_id, role, content, tool_call_id, tool_name, timestamp, active) VALUES (3, 'web_1ea5ac82513e3f141b69', 'tool', '{"output": "é", "exit_code": 0, "error": null}', 'call_4e0624e5e27d076b', 'terminal', 1.79907339686546540258e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (4, 'web_1ea5ac82513e3f141b69', 'assistant', 'Прочитал 季度 résumé 🙂', 1.79907339696890473373e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (5, 'web_1ea5ac82513e3f141b69', 'user', 'Zwei ä', 1.79907339759056448939e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (6, 'web_1ea5ac82513e3f141b69', 'assistant', 'Echo: Zwei ä', 1.79907339772801971432e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (7, 'web_f18affb396c9239fe085', 'user', 'Zwei ö', 1.79907339818048691744e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (8, 'web_f18affb396c9239fe085', 'assistant', 'Echo: Zwei ö', 1.79907339840434718136e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (9, 'web_6491714629f297a51b4d', 'user', 'À part', 1.79907339898392987253e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (10, 'web_6491714629f297a51b4d', 'assistant', 'Echo: À part', 1.79907339920951747898e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (11, 'web_9477f374e295aedccd8d', 'user', 'Échoue', 1.79907339962394261356e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active, display_kind) VALUES (12, 'web_9477f374e295aedccd8d', 'assistant', 'Your request was not processed. Send it again if you still want me to carry it out.', 1.79907340012863063813e+09, 1, 'failed_turn');
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (13, 'web_9477f374e295aedccd8d', 'user', 'Pausé', 1.79907340047371459013e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (14, 'web_9477f374e295aedccd8d', 'assistant', 'Début', 1.79907340080769276614e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (15, 'seat_default_channel_2e003cbe772290d4fc2b', 'user', 'Привет', 1.79907342376293659207e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (16, 'seat_default_channel_2e003cbe772290d4fc2b', 'assistant', 'Echo: **Équipe 二** starts here. Its goal: 季度 résumé 🙂

Hermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`.

Привет', 1.79907342659403848643e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (17, 's_0c6f9f0fa134', 'user', 'Привет', 1.79907342780342841145e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (18, 's_0c6f9f0fa134', 'assistant', 'Здравствуй', 1.79907342780442833902e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (19, 'web_3062fa88279021131dc7', 'user', 'Raconte', 1.79907344028291344643e+09, 1);
