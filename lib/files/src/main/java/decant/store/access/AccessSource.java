package decant.store.access;

import com.healthmarketscience.jackcess.query.Query;
import decant.mapping.Relation;
import decant.store.Anatomy;
import decant.store.Cursor;
import decant.store.DatabaseUrl;
import decant.store.Store;
import decant.store.Table;
import decant.store.scan.ScannedSource;
import decant.value.Key;
import decant.value.Mistake;
import decant.value.Texts;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of an .mdb or .accdb file. */
final class AccessSource extends ScannedSource implements Anatomy {
    private final AccessFile file;
    private final @Nullable ZoneId zone;

    private AccessSource(AccessFile file, @Nullable ZoneId zone) {
        this.file = file;
        this.zone = zone;
    }

    static Store open(String text, Path base) {
        DatabaseUrl url = DatabaseUrl.parse(text);
        String encoding = url.options().get("encoding");
        if (url.options().size() > (encoding == null ? 0 : 1)) {
            throw new Mistake("an Access URL takes only the options zone and encoding. Remove the others.");
        }
        Path path = url.file(base);
        try {
            return new AccessSource(
                    new AccessFile(path, encoding == null ? null : Charset.forName(encoding)), url.zone());
        } catch (IllegalArgumentException e) {
            throw new Mistake("there is no character set called '" + encoding + "'. Try windows-1252.", e);
        }
    }

    @Override
    public List<String> tables() {
        return file.read(database -> AccessFile.names(database, false));
    }

    @Override
    public Table describe(Relation relation) {
        if (relation instanceof Relation.Sql) {
            throw new Mistake("an Access file takes no query. Name a table, and narrow it with where.");
        }
        return file.read(database -> AccessCatalog.describe(file.table(database, relation.name())));
    }

    @Override
    public List<Extra> extras() {
        return file.read(database -> Stream.concat(
                        AccessFile.names(database, true).stream().map(name -> "linked table " + name),
                        database.getQueries().stream()
                                .map(Query::getName)
                                .filter(name -> !name.startsWith("~"))
                                .map(name -> "query " + name))
                .map(what -> new Extra("", what))
                .toList());
    }

    @Override
    public String identity() {
        return "Access file " + file.path().getFileName();
    }

    @Override
    public @Nullable ZoneId zone() {
        return zone;
    }

    @Override
    protected Cursor scan(Table table) {
        return new AccessRows(file, table);
    }

    @Override
    protected Object version(Table table) {
        File stored = file.path().toFile();
        return List.of(stored.length(), stored.lastModified());
    }

    /** To Access, 'alfki' refers to 'ALFKI'. */
    @Override
    protected Key fold(Key key) {
        return Key.of(key.values().stream()
                .map(part -> part instanceof String text ? Texts.unpad(text).toUpperCase(Locale.ROOT) : part)
                .toArray());
    }
}
