package decant.run.read

import decant.value.Key
import groovy.transform.CompileStatic
import spock.lang.Specification

class OccurrencesSpec extends Specification {
    def 'keys are counted rightly, also once they have outgrown the heap'() {
        expect:
        miscounts(2_000_000) == 0
    }

    @CompileStatic
    private static int miscounts(int draws) {
        Random random = new Random(3)
        Occurrences occurrences = new Occurrences()
        int[] counts = new int[draws]
        int wrong = 0
        for (int i = 0; i < draws; i++) {
            int key = random.nextInt(draws)
            counts[key] += 1
            wrong += occurrences.count(Key.of((long) key)) == counts[key] ? 0 : 1
        }
        wrong
    }
}
