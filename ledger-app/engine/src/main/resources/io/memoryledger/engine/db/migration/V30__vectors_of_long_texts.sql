-- A long text now has a vector for each of its sentences too. The backlog makes these again.
DELETE FROM vectors WHERE (SELECT OCTET_LENGTH(c.body) FROM contents c WHERE c.place = vectors.place) > 300;
