package io.memoryledger.lab.bench;

/**
 * One line of the report.
 *
 * @param result what is held to the target: a ratio to the baseline, unless the target says otherwise
 */
record Row(
        String measure,
        Measurement ledger,
        String baselineName,
        Measurement baseline,
        double result,
        Target target,
        boolean met) {
    /** A bound on the result, in its unit. */
    record Target(boolean atLeast, double bound, String unit) {
        static Target atLeast(double ratio) {
            return new Target(true, ratio, "x");
        }

        static Target atMost(double ratio) {
            return new Target(false, ratio, "x");
        }

        @Override
        public String toString() {
            return (atLeast ? ">= " : "<= ")
                    + (bound == Math.rint(bound) ? Long.toString((long) bound) : Double.toString(bound))
                    + unit;
        }
    }

    static Row ratio(String measure, Measurement ledger, String baselineName, Measurement baseline, Target target) {
        return of(measure, ledger, baselineName, baseline, ledger.value() / baseline.value(), target);
    }

    static Row of(
            String measure,
            Measurement ledger,
            String baselineName,
            Measurement baseline,
            double result,
            Target target) {
        return new Row(
                measure,
                ledger,
                baselineName,
                baseline,
                result,
                target,
                target.atLeast() ? result >= target.bound() : result <= target.bound());
    }

    /** How many times better than its target it is; below 1, it falls short. */
    double margin() {
        return target.atLeast() ? result / target.bound() : target.bound() / result;
    }

    String verdict() {
        return Measurement.number(result) + target.unit() + ", target " + target + (met ? ": met" : ": MISSED");
    }
}
