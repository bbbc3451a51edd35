-- The peer's side of the forum: after pgloader has copied the tables into the schema :old, psql runs the part that is set.
SET search_path = public, :old;
\if :{?people}
    INSERT INTO people (legacy_id, name, email, born) SELECT personid, name, lower(email), nullif(born, '0000-00-00')::date FROM person;
    INSERT INTO homes (person_id, city) SELECT id, city FROM person JOIN people ON legacy_id = personid WHERE city IS NOT NULL;
\elif :{?contacts}
    CREATE TEMP TABLE drawn AS SELECT nextval('contacts_id_seq') AS id, * FROM person;
    INSERT INTO contacts SELECT id, name FROM drawn;
    INSERT INTO phones (contact_id, number) SELECT id, number FROM drawn JOIN phone USING (personid);
    INSERT INTO tags SELECT id, place - 1, tag FROM drawn, string_to_table(tags, ',') WITH ORDINALITY t (tag, place);
\elif :{?posts}
    INSERT INTO topics (name) SELECT DISTINCT topic FROM post;
    INSERT INTO posts (legacy_id, person_id, topic_id, body)
    SELECT postid, p.id, t.id, body FROM post JOIN people p ON p.legacy_id = personid JOIN topics t ON t.name = topic;
\elif :{?replies}
    CREATE TEMP TABLE drawn AS SELECT nextval('replies_id_seq') AS id, * FROM reply;
    INSERT INTO replies SELECT r.id, r.replyid, p.id, r.body FROM drawn r LEFT JOIN drawn p ON p.replyid = r.replyto;
\elif :{?editions}
    INSERT INTO editions (volume, number, title) SELECT volume, number, title FROM edition;
\elif :{?mentions}
    INSERT INTO mentions (edition_id, kind, item_id) SELECT e.id, kind, coalesce(p.id, r.id) FROM mention JOIN editions e USING (volume, number)
    LEFT JOIN posts p ON kind = 'Post' AND p.legacy_id = itemid LEFT JOIN replies r ON kind = 'Reply' AND r.legacy_id = itemid;
\elif :{?votes}
    INSERT INTO votes (voter, ballot, stars) SELECT DISTINCT ON (voter, ballot) voter, ballot, stars FROM vote ORDER BY voter, ballot, castat DESC;
\elif :{?subscribers}
    INSERT INTO subscribers (email, plan) SELECT email, plan FROM subscriber ON CONFLICT DO NOTHING;
\elif :{?visits}
    INSERT INTO visits (page, seconds, day) SELECT page, seconds, day FROM visit;
\elif :{?pages}
    INSERT INTO pages (page, seconds) SELECT page, sum(seconds) FROM visit GROUP BY page;
\endif
