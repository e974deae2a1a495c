/* Moving and turning units: the calls that a game makes for every unit in every frame. */
#include "geometry/angle.h"
#include "world.h"

espy_status espy_unit_move(espy_world *world, espy_unit unit, espy_vec2 position)
{
    if (!world) return ESPY_ERROR_NULL;
    if (!espy_units_has(&world->units, unit)) return ESPY_ERROR_HANDLE;
    if (!espy_is_position(position)) return ESPY_ERROR_POSITION;
    world->units.paths.at[unit.index].to = position = espy_flush_point(position);
    if (espy_drift_between(world->bodies.anchors.at[unit.index], position) > world->bodies.drift)
        espy_bodies_follow(&world->bodies, &world->units, unit.index);
    return ESPY_OK;
}

static inline void store_turn(espy_path *turn, espy_vec2 direction)
{
    turn->to = espy_tidy_direction(direction, turn->to);
}

espy_status espy_unit_face(espy_world *world, espy_unit unit, espy_vec2 direction)
{
    if (!world) return ESPY_ERROR_NULL;
    if (!espy_units_has(&world->units, unit)) return ESPY_ERROR_HANDLE;
    if (!espy_is_direction(direction)) return ESPY_ERROR_DIRECTION;
    store_turn(&world->units.turns.at[unit.index], direction);
    world->units.any_turned = true;
    return ESPY_OK;
}

/* A game that moves everyone again with no step between is one that only queries, so do a step's upkeep for it. */
static void refit_for_queries(espy_world *world)
{
    enum { WORK_PER_QUERY = 6 };
    espy_tree *tree = &world->bodies.tree;
    uint64_t looseness = 0;
    espy_bodies_anchor_all(&world->bodies, &world->units);
    for (uint32_t index = 0; index < tree->node_count; index++)
        if (tree->nodes.at[index].is_twig) looseness += world->kernels->refit(world, &index, 1, true);
    world->kernels->refit_above_twigs(tree, &tree->nodes.at[tree->root]);
    espy_bodies_note_work(&world->bodies, (uint64_t)WORK_PER_QUERY * tree->count, looseness);
}

espy_status espy_units_move(espy_world *world, const espy_unit *units, const espy_vec2 *positions,
                            const espy_vec2 *facings, size_t count)
{
    if (!world || (count && (!units || !positions))) return ESPY_ERROR_NULL;
    ESPY_TRY(world->kernels->check_moves(&world->units.slots, units, positions, facings, count));
    float drift = world->kernels->store_moves(world, units, positions, count);
    espy_bodies_follow_many(&world->bodies, &world->units, units, count, drift);
    if (world->bodies.tree.count && count > world->bodies.tree.count / 2) {
        if (world->bodies.all_moved && world->bodies.drift > 0) refit_for_queries(world);
        world->bodies.all_moved = true;
    }
    if (!facings) return ESPY_OK;

    espy_path *turns = world->units.turns.at;
    for (size_t i = 0; i < count; i++) store_turn(&turns[units[i].index], facings[i]);
    world->units.any_turned = true;
    return ESPY_OK;
}
