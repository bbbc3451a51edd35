package decant.run.check;

import decant.run.Finding;
import decant.run.plan.Field;
import decant.run.plan.Plan;
import decant.run.plan.Plans;
import decant.store.Column;
import decant.store.Table;
import decant.value.BooleanType;
import decant.value.DateType;
import decant.value.DecimalType;
import decant.value.FloatType;
import decant.value.IntegerType;
import decant.value.TextType;
import decant.value.TimestampType;
import decant.value.Type;

/** What can go wrong where a legacy column is copied as it is. */
final class CopyChecks {
    private final Plan plan;
    private final Plans plans;
    private final Findings findings;

    CopyChecks(Plan plan, Plans plans, Findings findings) {
        this.plan = plan;
        this.plans = plans;
        this.findings = findings;
    }

    /** @param database the one that the legacy column is in */
    void check(Column from, Field field, String database) {
        Type source = from.type();
        Type target = field.column().type();
        String pair = "%s (%s) → %s (%s)"
                .formatted(
                        from.name(),
                        from.declared(),
                        field.label(),
                        field.column().declared());
        boolean zoneless = source instanceof DateType || (source instanceof TimestampType time && !time.zoned());
        if (zoneless
                && target instanceof TimestampType time
                && time.zoned()
                && plans.stores().source(database).zone() == null) {
            findings.error(
                    field.origin(),
                    "%s: the legacy times have no zone. Say which they are in, such as ?zone=UTC on the URL of '%s'.",
                    pair,
                    database);
        }
        if (!field.repairs().isEmpty()) {
            return;
        }
        if ((isDated(source) && isNumber(target)) || (isNumber(source) && isDated(target))) {
            findings.error(
                    field.origin(), "%s: a time and a number need a unit between them. Convert it in a closure.", pair);
        } else if (mayNotFit(source, target)) {
            findings.warn(
                    field.origin(),
                    "%s: the new column is narrower; a value that does not fit will reject its row.",
                    pair);
        }
        if (from.nullable()
                && !field.column().nullable()
                && field.source() >= 0
                && !plan.feed.select.table().is(Table.Trait.DERIVED)) {
            findings.add(Finding.Level.NOTE, field.origin(), "%s: a NULL will reject its row.", pair);
        }
    }

    private static boolean mayNotFit(Type source, Type target) {
        if (source instanceof TextType from && target instanceof TextType to) {
            return to.length() > 0 && (from.length() == 0 || from.length() > to.length());
        }
        if (source instanceof IntegerType from && target instanceof IntegerType to) {
            return from.max() > to.max();
        }
        if (source instanceof DecimalType from && target instanceof DecimalType to) {
            return to.precision() > 0
                    && (from.precision() == 0
                            || from.scale() > to.scale()
                            || from.precision() - from.scale() > to.precision() - to.scale());
        }
        if (source instanceof TimestampType from) {
            return target instanceof DateType || (target instanceof TimestampType to && from.digits() > to.digits());
        }
        return target instanceof IntegerType
                && (source instanceof FloatType || (source instanceof DecimalType from && from.scale() > 0));
    }

    private static boolean isDated(Type type) {
        return type instanceof DateType || type instanceof TimestampType;
    }

    private static boolean isNumber(Type type) {
        return type instanceof IntegerType
                || type instanceof DecimalType
                || type instanceof FloatType
                || type instanceof BooleanType;
    }
}
