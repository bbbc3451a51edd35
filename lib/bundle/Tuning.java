//RUNTIME_OPTIONS -Xshare:auto -Xlog:disable -Xlog:all=error:stderr --enable-native-access=ALL-UNNAMED
//RUNTIME_OPTIONS -XX:MaxRAM=1280m -XX:InitialRAMPercentage=25 -XX:+UseSerialGC -XX:NewRatio=1 -XX:SurvivorRatio=5
//RUNTIME_OPTIONS -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages
//RUNTIME_OPTIONS -XX:Tier4InvocationThreshold=60000 -XX:Tier4MinInvocationThreshold=20000
//RUNTIME_OPTIONS -XX:Tier4CompileThreshold=100000 -XX:Tier4BackEdgeThreshold=200000
//RUNTIME_OPTIONS -XX:FreqInlineSize=120 -XX:InlineSmallCode=1000 -XX:MaxInlineLevel=8

// The JVM's options for every way in. A script takes them by naming this file as one of its sources.
//
// The heap is a quarter of MaxRAM; unlike -Xmx, that gives way to an -Xmx from anywhere. Half of it is young, so that a
// batch dies before it is promoted. The thresholds keep the optimizing compiler away from start-up code, and the rows
// of a large table pass them within a second. Less inlining saves more in compiling than it costs in running.
