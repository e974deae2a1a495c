/* Packing runs, for filing.c and upkeep.c. A run is listed, grouped, sorted, planted and then fitted. */
#ifndef ESPY_BROADPHASE_BUILD_H
#define ESPY_BROADPHASE_BUILD_H

#include "broadphase/broadphase.h"

/* The proxies that packing may add to fill each group's last leaf, and a vector's worth that it may write past those.
 */
enum { ESPY_PACKING_SLACK = (ESPY_GROUPS + 1) * ESPY_FANOUT };

/* Is there room for a run of this many proxies, in this many groups, that starts here? */
bool espy_run_fits(const espy_broadphase *tree, espy_run start, uint32_t count, uint32_t groups);

/* Where a run starts, or the next would. */
espy_run espy_run_start(const espy_broadphase *tree, uint32_t run);

/* Starts a packing of up to `most` proxies, and returns where to list them. It keeps clear of the background packing if
 * there is room, and otherwise cancels that. */
uint32_t *espy_begin_packing(espy_broadphase *tree, espy_packing *packing, uint32_t most);

/* Lists the proxies in the runs from `first_run` on, and returns how many. */
uint32_t espy_list_runs(const espy_broadphase *tree, uint32_t first_run, uint32_t *proxies);

/* Lists the enabled units, and returns how many. */
uint32_t espy_list_units(const espy_units *units, uint32_t *proxies);

/* Finds out from a sample which layers to keep apart and what shape of leaf suits the sensors. */
void espy_survey_world(const espy_upkeep *upkeep);

/* Finds this step's flow and long limit, from a sample unless most moves are known to be short. */
void espy_survey_moves(const espy_upkeep *upkeep, bool most_are_short);

/* Deals the listed proxies into groups. */
void espy_group_packing(const espy_upkeep *upkeep, espy_packing *packing, const espy_grouping *grouping);

/* Sorts until it has passed over about this many proxies. Returns whether it is done. */
bool espy_sort_some(const espy_upkeep *upkeep, espy_packing *packing, uint32_t budget);

void espy_sort_packing(const espy_upkeep *upkeep, espy_packing *packing);

/* Makes a sorted packing the last run, in place of those from `run` on, and fills it. */
void espy_plant_run(const espy_upkeep *upkeep, const espy_packing *packing, uint32_t run, uint32_t options);

/* Drops the runs from `run` on, and begins an empty one there. */
void espy_open_run(espy_broadphase *tree, uint32_t run);

/* Adds a node with no children. */
uint32_t espy_new_unit_node(espy_broadphase *tree, bool is_twig);

/* Fits the twigs among some nodes to the units, with ESPY_FIT_ options. */
espy_fit_report espy_fit_twigs(const espy_upkeep *upkeep, uint32_t first_node, uint32_t end_node, uint32_t options);

/* Fits the nodes above the twigs of the runs from `first_run` on. It must follow any of the three above. */
void espy_fit_top(const espy_upkeep *upkeep, uint32_t first_run);

/* By what fraction the leaves in a report have grown since the main run was packed. */
float espy_looseness(const espy_broadphase *tree, espy_fit_report report);

/* Notes that the tree has every unit where it is now. */
void espy_anchor_all(espy_broadphase *tree, const espy_units *units);

/* Times are estimated in processor cycles, from profiles. Only their ratios matter, and only to speed. */
enum { ESPY_PACKING_COST = 22, ESPY_VISIT_COST = 10 };

static inline float espy_repacking_cost(const espy_broadphase *tree)
{
    return ESPY_PACKING_COST * ((float)tree->count + 64);
}

#endif
