package decant.run.work;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs groups of migrations side by side, each once those that it needs have ended. */
public final class Scheduler {
    /**
     * A group of migrations.
     *
     * @param needs the migrations outside it that must have ended first
     * @param tables what it writes to; groups that share one run in order
     */
    public record Job(List<String> members, Set<String> needs, Set<String> tables, Runnable work) {}

    private final List<Job> waiting;
    private final List<Job> running = new ArrayList<>();

    /** Each job comes after those that it needs. */
    public Scheduler(List<Job> jobs) {
        this.waiting = new ArrayList<>(jobs);
    }

    public void run(Crew crew, int atOnce) {
        crew.forEach(
                IntStream.range(0, Math.min(atOnce, waiting.size())).boxed().toList(), worker -> {
                    for (Job job = next(); job != null; job = next()) {
                        try {
                            job.work().run();
                        } finally {
                            end(job);
                        }
                    }
                });
    }

    private synchronized @Nullable Job next() {
        while (!waiting.isEmpty()) {
            List<Job> earlier = new ArrayList<>(running);
            for (Job job : waiting) {
                if (earlier.stream()
                        .allMatch(other -> Collections.disjoint(other.members(), job.needs())
                                && Collections.disjoint(other.tables(), job.tables()))) {
                    waiting.remove(job);
                    running.add(job);
                    return job;
                }
                earlier.add(job);
            }
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return null;
            }
        }
        return null;
    }

    private synchronized void end(Job job) {
        running.remove(job);
        notifyAll();
    }
}
