package decant

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses

import com.tngtech.archunit.base.DescribedPredicate
import com.tngtech.archunit.core.domain.JavaClass
import com.tngtech.archunit.core.domain.JavaClasses
import com.tngtech.archunit.core.importer.ClassFileImporter
import com.tngtech.archunit.lang.ArchRule
import decant.artifact.ArtifactException
import decant.artifact.RowScope
import spock.lang.Specification

/** Lives in the last module, which sees the classes of all the others. */
class ArchitectureSpec extends Specification {
    /** Each may import only those after it. */
    static final List<String> ORDER = [
        'decant.cli..', 'decant.script..', 'decant.report..', 'decant', 'decant.copy..',
        'decant.run.follow', 'decant.run.verify', 'decant.run.command', 'decant.run.check', 'decant.run.schema', 'decant.run.statement',
        'decant.run.fleet', 'decant.run.load', 'decant.run.write', 'decant.run.map', 'decant.run.ledger', 'decant.run.plan',
        'decant.run.read', 'decant.run.work',
        'decant.run', 'decant.relation..', 'decant.store.*..', 'decant.store', 'decant.mapping..', 'decant.value..', 'decant.artifact..',
    ]
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption { !it.contains('/test-classes/') }
            .importPackages('decant')

    def 'every class has a place in the order'() {
        expect:
        PRODUCT.contain(RowScope)
        violations(classes().should().resideInAnyPackage(ORDER as String[])) == []
    }

    def '#layer imports nothing above it'() {
        expect:
        imports(resideInAPackage(layer), resideInAnyPackage(ORDER.takeWhile { it != layer } as String[])) == []

        where:
        layer << ORDER.tail()
    }

    def 'the engine knows no vendor'() {
        given:
        def vendors = DescribedPredicate.and(resideInAPackage('decant.store.*..'), DescribedPredicate.not(resideInAPackage('..scan')))

        expect:
        imports(resideInAnyPackage('decant.run..', 'decant.relation..'), vendors) == []
    }

    def 'only scripts decode artifacts'() {
        given:
        def others = DescribedPredicate.not(resideInAnyPackage('decant.script..', 'decant.artifact..'))
        def decoding = DescribedPredicate.not(DescribedPredicate.or(type(RowScope), type(ArtifactException)))

        expect:
        imports(others, DescribedPredicate.and(resideInAPackage('decant.artifact..'), decoding)) == []
    }

    private static List<String> imports(DescribedPredicate<JavaClass> from, DescribedPredicate<JavaClass> to) {
        violations(noClasses().that(from).should().dependOnClassesThat(to))
    }

    private static List<String> violations(ArchRule rule) {
        rule.allowEmptyShould(true).evaluate(PRODUCT).failureReport.details
    }
}
