-- The forum's new schema in PostgreSQL. The application has every second of :rows subscribers already.
CREATE TABLE people (id bigserial PRIMARY KEY, legacy_id text UNIQUE, name text, email text, born date);
CREATE TABLE homes (id bigserial PRIMARY KEY, person_id bigint REFERENCES people, city text);
CREATE TABLE contacts (id bigserial PRIMARY KEY, name text);
CREATE TABLE phones (id bigserial PRIMARY KEY, contact_id bigint REFERENCES contacts, number text);
CREATE INDEX ON phones (contact_id);
CREATE TABLE tags (contact_id bigint REFERENCES contacts, position int, name text, PRIMARY KEY (contact_id, position));
CREATE TABLE topics (id bigserial PRIMARY KEY, name text UNIQUE);
CREATE TABLE posts (id bigserial PRIMARY KEY, legacy_id int, person_id bigint REFERENCES people, topic_id bigint REFERENCES topics, body text);
CREATE TABLE replies (id bigserial PRIMARY KEY, legacy_id int, parent_id bigint REFERENCES replies, body text);
CREATE TABLE editions (id bigserial PRIMARY KEY, volume int, number int, title text);
CREATE TABLE mentions (id bigserial PRIMARY KEY, edition_id bigint REFERENCES editions, kind text, item_id bigint);
CREATE TABLE votes (id bigserial PRIMARY KEY, voter int, ballot int, stars int);
CREATE TABLE subscribers (id bigserial PRIMARY KEY, email text UNIQUE, plan text);
INSERT INTO subscribers (email, plan) SELECT 's' || n || '@example.org', 'own' FROM generate_series(2, :rows, 2) n;
CREATE TABLE visits (id bigserial PRIMARY KEY, page text, seconds int, day date);
CREATE TABLE pages (id bigserial PRIMARY KEY, page text, seconds bigint);
CREATE TABLE imports (id bigserial PRIMARY KEY, email text, plan text);
CREATE TABLE signups (id bigserial PRIMARY KEY, email text, plan text);
CREATE TABLE books (id bigint PRIMARY KEY, metadata text);
CREATE TABLE mirror (subscriber_id int PRIMARY KEY, email text, plan text);

-- What each migration must have made, whatever ids it drew.
CREATE SCHEMA made;
CREATE VIEW made.people AS SELECT legacy_id, name, email, born, city FROM people p LEFT JOIN homes ON person_id = p.id;
CREATE VIEW made.contacts AS SELECT c.name, number FROM contacts c JOIN phones ON contact_id = c.id
    UNION ALL SELECT c.name, position || t.name FROM contacts c JOIN tags t ON contact_id = c.id;
CREATE VIEW made.posts AS SELECT p.legacy_id, email, t.name, body FROM posts p JOIN people a ON a.id = person_id JOIN topics t ON t.id = topic_id;
CREATE VIEW made.replies AS SELECT r.legacy_id, p.legacy_id AS parent, r.body FROM replies r LEFT JOIN replies p ON p.id = r.parent_id;
CREATE VIEW made.editions AS SELECT volume, number, title FROM editions;
CREATE VIEW made.mentions AS SELECT title, kind, coalesce(p.legacy_id, r.legacy_id) FROM mentions JOIN editions e ON e.id = edition_id
    LEFT JOIN posts p ON kind = 'Post' AND p.id = item_id LEFT JOIN replies r ON kind = 'Reply' AND r.id = item_id;
CREATE VIEW made.votes AS SELECT voter, ballot, stars FROM votes;
CREATE VIEW made.subscribers AS SELECT email, plan FROM subscribers;
CREATE VIEW made.visits AS SELECT page, seconds, day FROM visits;
CREATE VIEW made.pages AS SELECT page, seconds FROM pages;
CREATE VIEW made.imports AS SELECT email, plan FROM imports;
CREATE VIEW made.signups AS SELECT email, plan FROM signups;
CREATE VIEW made.books AS TABLE books;
CREATE VIEW made.mirror AS TABLE mirror;
