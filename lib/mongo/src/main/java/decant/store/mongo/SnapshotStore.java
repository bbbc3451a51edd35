package decant.store.mongo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import decant.mapping.Relation;
import decant.store.Column;
import decant.store.Cursor;
import decant.store.DatabaseUrl;
import decant.store.Store;
import decant.store.Table;
import decant.store.scan.Cursors;
import decant.store.scan.ScannedSource;
import decant.value.DecantException;
import decant.value.Document;
import decant.value.Mistake;
import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file of mongodump or mongoexport, or a folder of them, each of which is a collection. Thread-safe. */
final class SnapshotStore extends ScannedSource {
    private static final Pattern DUMPED = Pattern.compile("(?is)(?!system\\.|oplog\\.bson|\\.)(.+)\\.bson(\\.gz)?");
    private static final Pattern EXPORTED = Pattern.compile(
            "(?is)(?!\\.|prelude\\.json|.*\\.(?:metadata|schema)\\.json)(.+?)(\\.data)?\\.(json|jsonl|ndjson)(\\.gz)?");

    private final DatabaseUrl url;
    private final Path path;
    private final boolean dump;
    private final Bsons bsons;

    private SnapshotStore(DatabaseUrl url, Path base) {
        this.url = url;
        this.path = url.file(base);
        this.dump = url.scheme().equals("mongodump");
        this.bsons = Bsons.of(url.options());
    }

    static Store of(DatabaseUrl url, Path base) {
        return new SnapshotStore(url, base);
    }

    @Override
    public List<String> tables() {
        return List.copyOf(files().keySet());
    }

    @Override
    public Table describe(Relation relation) {
        if (relation instanceof Relation.Sql) {
            throw Fields.noSql();
        }
        String name = Fields.choose(tables(), relation.name(), path.toString());
        Set<String> fields = new LinkedHashSet<>();
        int count = 0;
        try (Cursor first = read(file(name), document -> new Object[] {document, null}, false)) {
            for (Object[] row; count < Fields.SAMPLE && (row = first.next()) != null; count++) {
                fields.addAll(((Document) requireNonNull(row[0])).names());
            }
        }
        boolean keyed = count == 0 || fields.contains(Document.ID);
        return Fields.table(name, fields, keyed ? List.of(Fields.ID_INDEX) : List.of(), false, 0);
    }

    /** mongodump names a folder after its database, so a migration can start from the dump and go on with the server. */
    @Override
    public String identity() {
        return "MongoDB " + (Files.isDirectory(path) ? path : requireNonNull(path.getParent())).getFileName();
    }

    @Override
    public @Nullable ZoneId zone() {
        return url.zone();
    }

    @Override
    public List<Object> readings(Object given) {
        return bsons.readings(given);
    }

    @Override
    protected Cursor scan(Table table) {
        return read(
                file(table.name()),
                Fields.reader(table.columns(), 1),
                !table.primaryKey().isEmpty());
    }

    @Override
    protected Object version(Table table) {
        File file = file(table.name()).toFile();
        return List.of(file.length(), file.lastModified());
    }

    @Override
    protected Cursor filter(Table table, List<String> where, Cursor rows) {
        Predicate<Document> test = DocumentFilter.of(where, bsons);
        int position = table.columns().indexOf(Column.DOCUMENT);
        return Cursors.filter(
                rows,
                row -> (row[row.length - 1] instanceof Place place && place.flaw() != null)
                        || test.test((Document) requireNonNull(row[position])));
    }

    /** A document with a flaw is read as one whose id is its place, so that it has a reject of its own. */
    private Cursor read(Path file, Function<Document, @Nullable Object[]> toRow, boolean needsId) {
        SnapshotFile in = reading(file, () -> SnapshotFile.open(file, dump));
        return new Cursor() {
            @Override
            public @Nullable Object @Nullable [] next() {
                SnapshotFile.Entry entry =
                        reading(file, () -> Optional.ofNullable(in.next())).orElse(null);
                if (entry == null) {
                    return null;
                }
                Place place = entry.place();
                Document document = entry.bson() == null ? null : new RawDocument(entry.bson(), 0, bsons);
                if (document != null && needsId && document.positionOf(Document.ID) < 0) {
                    place = new Place(place.file(), place.unit(), place.number(), "has no _id, as the others do");
                    document = null;
                }
                @Nullable
                Object[] row =
                        toRow.apply(document != null ? document : Document.of(List.of(Document.ID), place.toString()));
                row[row.length - 1] = place;
                return row;
            }

            @Override
            public void close() {
                reading(file, () -> {
                    in.close();
                    return true;
                });
            }
        };
    }

    private Path file(String collection) {
        Map<String, Path> files = files();
        return requireNonNull(files.get(Fields.choose(List.copyOf(files.keySet()), collection, path.toString())));
    }

    private Map<String, Path> files() {
        if (!Files.exists(path)) {
            throw new Mistake("there is no " + path + ". Check the URL.");
        }
        Map<String, Path> files = new TreeMap<>();
        for (Path file : Files.isDirectory(path) ? list(path) : List.of(path)) {
            Matcher known = (dump ? DUMPED : EXPORTED).matcher(String.valueOf(file.getFileName()));
            String name = known.matches() ? unescape(known.group(1)) : file.equals(path) ? stem(file) : null;
            Path twin = name == null || Files.isDirectory(file) ? null : files.put(name, file);
            if (twin != null) {
                throw new Mistake("%s and %s are both the collection '%s'. Remove one."
                        .formatted(twin, file.getFileName(), name));
            }
        }
        if (files.isEmpty()) {
            throw new Mistake(path
                    + (dump
                            ? " holds no .bson file. Name the folder of one database, such as mongodump:dump/shop."
                            : " holds no .json file. For .bson files, use mongodump:."));
        }
        return files;
    }

    private static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?s)(?<=.)\\..*", "");
    }

    /** mongodump escapes what a file's name cannot hold. */
    private String unescape(String name) {
        return dump && name.matches("([^%]|%\\p{XDigit}{2})*") ? URLDecoder.decode(name, UTF_8) : name;
    }

    private static List<Path> list(Path folder) {
        return reading(folder, () -> {
            try (Stream<Path> files = Files.list(folder)) {
                return files.sorted().toList();
            }
        });
    }

    private interface Reading<T> {
        T get() throws IOException;
    }

    private static <T> T reading(Path file, Reading<T> work) {
        try {
            return work.get();
        } catch (IOException e) {
            throw new DecantException("cannot read " + file + " (" + e + "). Check that it is whole and readable.", e);
        }
    }
}
