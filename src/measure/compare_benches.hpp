#pragma once

#include "report/comparison.hpp"

namespace smallptcl::inline measure {

/// Of two reports of `bench`. A rate has changed if every run of one is quicker than every run of
/// the other, and the medians differ by more than 5% and than either's spread. Throws bad_input,
/// also if the two traced different pictures.
ReportComparison compare_bench_reports(const SavedReport& before, const SavedReport& after);

}  // namespace smallptcl::inline measure
