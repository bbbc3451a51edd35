-- A generated forum in MariaDB, with @rows rows in each table and half as many again in Phone.
CREATE TABLE Person (PersonId CHAR(36) PRIMARY KEY, Name VARCHAR(60), EMail VARCHAR(80), Born VARCHAR(10), City VARCHAR(40), Tags VARCHAR(80));
CREATE TABLE Phone (PhoneId INT PRIMARY KEY, PersonId CHAR(36), Number VARCHAR(20), INDEX (PersonId));
CREATE TABLE Post (PostId INT PRIMARY KEY, PersonId CHAR(36), Topic VARCHAR(30), Body TEXT);
CREATE TABLE Reply (ReplyId INT PRIMARY KEY, ReplyTo INT, Body VARCHAR(200));
CREATE TABLE Edition (Volume INT, Number INT, Title VARCHAR(80), PRIMARY KEY (Volume, Number));
CREATE TABLE Mention (MentionId BIGINT PRIMARY KEY, Volume INT, Number INT, Kind VARCHAR(10), ItemId INT);
CREATE TABLE Vote (VoteId INT PRIMARY KEY, Voter INT, Ballot INT, Stars INT, CastAt DATETIME, INDEX (Voter, Ballot));
CREATE TABLE Subscriber (SubscriberId INT PRIMARY KEY, EMail VARCHAR(80), Plan VARCHAR(10));
CREATE TABLE Visit (Page VARCHAR(60), Seconds INT, Day DATE);

CREATE TEMPORARY TABLE n (seq INT PRIMARY KEY, other INT, id CHAR(36));
INSERT INTO n SELECT seq, 1 + CRC32(seq) % @rows, INSERT(INSERT(INSERT(INSERT(MD5(seq), 21, 0, '-'), 17, 0, '-'), 13, 0, '-'), 9, 0, '-')
FROM seq_1_to_100000000 WHERE seq <= @rows;

INSERT INTO Person SELECT id, CONCAT('Person ', seq), CONCAT('P', seq, '@Example.org'),
    IF(seq % 50 = 0, '0000-00-00', DATE('1950-01-01' + INTERVAL other % 20000 DAY)), IF(seq % 4 = 0, NULL, CONCAT('City ', other % 900)),
    CONCAT('tag', seq % 40, IF(seq % 2, CONCAT(',tag', 40 + other % 40), '')) FROM n ORDER BY id;
INSERT INTO Phone SELECT 2 * seq, id, CONCAT('555-', seq) FROM n;
INSERT INTO Phone SELECT 2 * seq + 1, id, CONCAT('556-', seq) FROM n WHERE seq % 2 = 0;
INSERT INTO Post SELECT n.seq, author.id, CONCAT('Topic ', n.other % 500), REPEAT(SHA1(n.seq), 1 + n.seq % 6)
FROM n JOIN n author ON author.seq = n.other;
-- One reply in a hundred answers a later one.
INSERT INTO Reply SELECT seq, CASE WHEN seq % 5 = 1 THEN NULL WHEN seq % 100 = 0 THEN LEAST(@rows - 4, seq + 5 * (other % 999) + 1)
    ELSE GREATEST(1, seq - 1 - other % 300) END, SHA1(seq) FROM n;
INSERT INTO Edition SELECT seq DIV 52, seq % 52, CONCAT('Edition ', seq) FROM n;
INSERT INTO Mention SELECT 7 * seq, other DIV 52, other % 52, IF(seq % 2, 'Post', 'Reply'), other FROM n;
INSERT INTO Vote SELECT seq, IF(seq % 10 = 0, other, seq) DIV 8, IF(seq % 10 = 0, other, seq) % 8, 1 + seq % 5,
    '2020-01-01' + INTERVAL seq SECOND FROM n;
INSERT INTO Subscriber SELECT seq, CONCAT('s', seq, '@example.org'), ELT(1 + seq % 3, 'free', 'plus', 'team') FROM n;
INSERT INTO Visit SELECT CONCAT('/page/', other DIV 4), seq % 7, '2020-01-01' + INTERVAL seq % 30 DAY FROM n;
ANALYZE TABLE Person, Phone, Post, Reply, Edition, Mention, Vote, Subscriber, Visit;
