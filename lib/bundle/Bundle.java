//SOURCES ../cli/Cli.java ../files/Files.java ../mongo/Mongo.java ../harper/Harper.java ../enterprise/Enterprise.java

/** All that the driver has beside core, for JBang to compile at once. Named in //DEPS, each would build core anew. */
final class Bundle {}
