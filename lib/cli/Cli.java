//DEPS ../core/Core.java
//DEPS org.apache.groovy:groovy:5.1.3
//DEPS info.picocli:picocli:4.7.7
//DEPS com.cronutils:cron-utils:9.2.1
//DEPS org.slf4j:slf4j-nop:2.0.20
//SOURCES src/main/java/**/*.java
//FILES explore.jsh=../../scripts/explore.jsh
//FILES modules/combine/=../combine/Combine.java modules/combine/src/main/=../combine/src/main/**
//FILES modules/follow/=../follow/Follow.java modules/follow/src/main/=../follow/src/main/**
//FILES modules/console/=../console/Console.java modules/console/src/main/=../console/src/main/**
//FILES modules/spark/=../spark/Spark.java modules/spark/src/main/=../spark/src/main/**
//JAVA 17+

/** Describes this module to JBang. A script names both this file and core/Core.java in {@code //DEPS} lines. */
final class Cli {}
