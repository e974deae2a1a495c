/* All of the vector code, for one instruction set. */
#ifndef WIDE_ALL_H
#define WIDE_ALL_H

#include "broadphase/fit.wide.h"
#include "broadphase/tiling.wide.h"
#include "query/few.wide.h"
#include "query/ray.wide.h"
#include "step/filter.wide.h"
#include "step/lists.wide.h"
#include "store/moves.wide.h"

/* A leaf of edges has only eight lanes, so a wider set leaves walls to the one before it. */
#if WIDE_LANES <= 8
#include "step/showing.wide.h"
#include "step/sight.wide.h"
#endif

static void wide_use_kernels(espy_kernels *kernels, espy_simd simd)
{
    kernels->simd = simd;
    kernels->moves = (espy_move_kernels){wide_are_within, wide_store_positions, wide_store_facings};
    kernels->broadphase =
        (espy_broadphase_kernels){wide_group, wide_cut_range, wide_fit_twigs, wide_fit_above_twigs, wide_measure_drift};
    kernels->step.search_twig = wide_search_twig;
    kernels->step.search_from_leg = wide_search_from_leg;
    kernels->step.find_held = wide_find_held;
    kernels->step.sort_outcomes = wide_sort_outcomes;
    kernels->step.edit_held = wide_edit_held;
    kernels->query = (espy_query_kernels){wide_find_few, wide_find_many, wide_rank};
    kernels->walk_ray = wide_walk_ray;
#if WIDE_LANES <= 8
    kernels->step.test_sight = wide_test_sight;
    kernels->step.surely_shows = wide_surely_shows;
    kernels->step.sort_strips = wide_sort_strips;
    kernels->step.map_depths = wide_map_depths;
    kernels->step.hides_box = wide_hides_box;
    kernels->find_edges = wide_find_edges;
#endif
}

#endif
