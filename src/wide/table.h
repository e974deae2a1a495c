/* All of the vector code, for one instruction set. */
#ifndef WIDE_TABLE_H
#define WIDE_TABLE_H

#include "wide/bulk.h"
#include "wide/edges.h"
#include "wide/filter.h"
#include "wide/glance.h"
#include "wide/lists.h"
#include "wide/refit.h"

static const espy_kernels wide_kernels = {
    WIDE_SIMD,       wide_check_moves, wide_store_moves, wide_restart_paths, wide_refit,      wide_refit_above_twigs,
    wide_filter_job, wide_find_held,   wide_rank,        wide_glance,        wide_find_units, wide_find_edges};

#endif
