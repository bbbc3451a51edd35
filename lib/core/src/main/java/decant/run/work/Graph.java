package decant.run.work;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Orders things so that each comes after those it needs. */
public final class Graph {
    private Graph() {}

    /**
     * The strongly connected components, each after those it needs and otherwise in the order given. This is Tarjan's
     * algorithm without recursion, as a chain of rows can be long.
     */
    public static <T> List<List<T>> components(List<T> nodes, Function<T, Collection<T>> needs) {
        Map<T, Visit<T>> visits = new HashMap<>();
        Deque<Visit<T>> path = new ArrayDeque<>();
        Deque<Visit<T>> unassigned = new ArrayDeque<>();
        List<List<T>> components = new ArrayList<>();
        Consumer<T> enter = node -> {
            Visit<T> visit = new Visit<>(node, visits.size(), needs.apply(node).iterator());
            visits.put(node, visit);
            path.push(visit);
            unassigned.push(visit);
        };
        for (T start : nodes) {
            if (!visits.containsKey(start)) {
                enter.accept(start);
            }
            while (!path.isEmpty()) {
                Visit<T> visit = path.element();
                if (visit.rest.hasNext()) {
                    T next = visit.rest.next();
                    Visit<T> seen = visits.get(next);
                    if (seen == null) {
                        enter.accept(next);
                    } else if (!seen.assigned) {
                        visit.lowest = Math.min(visit.lowest, seen.order);
                    }
                    continue;
                }
                path.pop();
                if (visit.lowest == visit.order) {
                    components.add(assign(visit, unassigned));
                } else {
                    path.element().lowest = Math.min(path.element().lowest, visit.lowest);
                }
            }
        }
        return components;
    }

    private static <T> List<T> assign(Visit<T> root, Deque<Visit<T>> unassigned) {
        List<T> component = new ArrayList<>(1);
        while (!root.assigned) {
            Visit<T> member = unassigned.pop();
            member.assigned = true;
            component.add(member.node);
        }
        Collections.reverse(component);
        return component;
    }

    private static final class Visit<T> {
        final T node;
        final int order;
        final Iterator<T> rest;
        int lowest;
        boolean assigned;

        Visit(T node, int order, Iterator<T> rest) {
            this.node = node;
            this.order = order;
            this.rest = rest;
            this.lowest = order;
        }
    }
}
