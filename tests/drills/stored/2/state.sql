INSERT INTO sessions (id, source, model, started_at, message_count, title) VALUES ('web_e0f3d049b405e7606012', 'dashboard', 'scripted-a', 1.79907899828204154973e+09, 6, '季度 résumé 🙂');
INSERT INTO sessions (id, source, model, started_at, message_count, title) VALUES ('web_9f244cd1264fc602c502', 'dashboard', 'scripted-a', 1.79907900149764132498e+09, 2, 'Zwei ö');
INSERT INTO sessions (id, source, model, started_at, message_count, title) VALUES ('web_08b39c4201148a48f1a8', 'dashboard', 'scripted-a', 1.79907900194462251662e+09, 2, 'À part');
INSERT INTO sessions (id, source, started_at, message_count, title) VALUES ('web_5b338976bb5de5d2d084', 'dashboard', 1.79907900236277985567e+09, 4, 'Pausé');
INSERT INTO sessions (id, source, model, started_at, message_count, title) VALUES ('seat_default_channel_cf20bac19b4ce3512489', 'dashboard', 'scripted-a', 1.79907901530736875537e+09, 2, 'Привет');
INSERT INTO sessions (id, source, model, started_at, message_count) VALUES ('s_4fcc240b10f4', 'telegram', 'scripted-a', 1.79907902543363618845e+09, 2);
INSERT INTO sessions (id, source, started_at, message_count, title) VALUES ('web_20332094f08ef07c1011', 'dashboard', 1.79907903918576884266e+09, 1, 'Raconte');
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (1, 'web_e0f3d049b405e7606012', 'user', 'Читай

[Attached file: /stored/hermes-workspace/uploads/季度 résumé 🙂.txt (text/plain, 20 bytes)]
```
季度 résumé 🙂
```', 1.79907899955325579644e+09, 1);
INSERT INTO messages (id, session_id, role, content, tool_calls, timestamp, reasoning, active) VALUES (2, 'web_e0f3d049b405e7606012', 'assistant', '', '[{"id": "call_6005ec0ee9dc98e6", "call_id": "call_6005ec0ee9dc98e6", "response_item_id": "fc_6005ec0ee9dc98e6", "type": "function", "function": {"name": "terminal", "arguments": "{\"command\": \"echo \\u00e9\"}"}}]', 1.79907900046062874796e+09, 'Думаю', 1);
INSERT INTO messages (id, session_id, role, content, tool_call_id, tool_name, timestamp, active) VALUES (3, 'web_e0f3d049b405e7606012', 'tool', '{"output": "é", "exit_code": 0, "error": null}', 'call_6005ec0ee9dc98e6', 'terminal', 1.79907900079017424579e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (4, 'web_e0f3d049b405e7606012', 'assistant', 'Прочитал 季度 résumé 🙂', 1.79907900085694146159e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (5, 'web_e0f3d049b405e7606012', 'user', 'Zwei ä', 1.7990790012549242973e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (6, 'web_e0f3d049b405e7606012', 'assistant', 'Echo: Zwei ä', 1.79907900135744261739e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (7, 'web_9f244cd1264fc602c502', 'user', 'Zwei ö', 1.79907900159638452532e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (8, 'web_9f244cd1264fc602c502', 'assistant', 'Echo: Zwei ö', 1.799079001774503231e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (9, 'web_08b39c4201148a48f1a8', 'user', 'À part', 1.79907900204621052741e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (10, 'web_08b39c4201148a48f1a8', 'assistant', 'Echo: À part', 1.79907900219215583807e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (11, 'web_5b338976bb5de5d2d084', 'user', 'Échoue', 1.79907900246109485626e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active, display_kind) VALUES (12, 'web_5b338976bb5de5d2d084', 'assistant', 'Your request was not processed. Send it again if you still want me to carry it out.', 1.79907900262150573732e+09, 1, 'failed_turn');
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (13, 'web_5b338976bb5de5d2d084', 'user', 'Pausé', 1.79907900282935261722e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (14, 'web_5b338976bb5de5d2d084', 'assistant', 'Début', 1.79907900320431184768e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (15, 'seat_default_channel_cf20bac19b4ce3512489', 'user', 'Привет', 1.79907902245183467862e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (16, 'seat_default_channel_cf20bac19b4ce3512489', 'assistant', 'Echo: **Équipe 二** starts here. Its goal: 季度 résumé 🙂

Hermes manages the project and answers first, then Luna. Write to everyone, or ask one member with `@luna`.

Привет', 1799079023.42634, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (17, 's_4fcc240b10f4', 'user', 'Привет', 1.79907902543363618845e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (18, 's_4fcc240b10f4', 'assistant', 'Здравствуй', 1.79907902543463611602e+09, 1);
INSERT INTO messages (id, session_id, role, content, timestamp, active) VALUES (19, 'web_20332094f08ef07c1011', 'user', 'Raconte', 1.7990790407573952675e+09, 1);
