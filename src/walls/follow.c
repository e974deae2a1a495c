/* A wall's end of the step follows its owner at once, so that queries can see it there and only read. Its start stays
 * where the last step left it, which is what sensors have seen. Only a step can tell whether the wall is swept from
 * there. If it is not, the start is moved, and that is a change at time 0 in both places, as for any edit. */
#include "walls/follow.h"

#include "geometry/sweep.h"
#include "store/legs.h"
#include "walls/edges.h"
#include "walls/room.h"

static bool is_same_pose(espy_pose a, espy_pose b)
{
    return espy_same(a.position, b.position) && espy_same(a.facing, b.facing);
}

void espy_walls_follow(espy_walls *walls, const espy_units *units, uint32_t attachment)
{
    espy_attached *attached = &walls->attached;
    espy_attachment *follower = &attached->attachments.at[attachment];
    uint32_t owner = espy_slots_slot(&units->slots, follower->owner);
    bool is_in_play = espy_units_flags(units, owner) & ESPY_UNIT_ENABLED;
    if (is_in_play != follower->is_in_play) {
        espy_wall_label old = espy_walls_label(walls, follower->wall);
        follower->is_in_play = is_in_play;
        espy_walls_relabel(walls, follower->wall, old);
    }

    espy_pose pose = {units->positions.at[owner], units->facings.at[owner]};
    if (is_same_pose(pose, follower->now)) return;
    follower->now = pose;
    for (espy_edge_walk walk = espy_walk_edges(walls, follower->wall); espy_next_edge(&walk);) {
        espy_attached_edge *edge = &attached->edges.at[walk.index];
        edge->now = espy_place_edge(pose, edge->local);
        espy_attached_cover(attached, walk.index, espy_box_of_edge(edge->now));
    }
}

void espy_walls_follow_owners(espy_walls *walls, const espy_units *units, const espy_unit *owners, size_t count)
{
    if (count >= walls->attached.count) {
        for (uint32_t attachment = 0; attachment < walls->attached.count; attachment++)
            espy_walls_follow(walls, units, attachment);
        return;
    }
    for (const espy_unit *owner = owners; owner < owners + count; owner++) {
        for (uint32_t slot = espy_walls_first_owned(walls, owner->index); slot != ESPY_NONE;) {
            const espy_wall_record *wall = espy_wall_at(walls, slot);
            if (espy_wall_is_attached(wall)) espy_walls_follow(walls, units, wall->attachment);
            slot = wall->next_owned;
        }
    }
}

/* Is all that an enabled unit does in this step one straight move, or none, from where it was? */
static bool moves_straight(const espy_units *units, uint32_t slot)
{
    if (espy_units_flags(units, slot) & ESPY_UNIT_PLACED) return false;
    espy_vec2 from = espy_units_path(units, slot).from;
    if (espy_has_legs(units, slot) && units->leg_lists.at[slot].count) {
        const espy_leg_list *list = &units->leg_lists.at[slot];
        if (list->count + espy_has_open_leg(units, slot) > 1) return false;
        from = units->legs.at[list->last].path.from;
    }
    return espy_same(from, units->stepped_positions.at[slot]);
}

/* The rule on where an attached wall starts a step. */
static espy_pose start_of_attachment(const espy_attachment *attachment, const espy_units *units, float sweep_limit)
{
    uint32_t owner = espy_slots_slot(&units->slots, attachment->owner);
    if (!attachment->is_in_play || !moves_straight(units, owner)) return attachment->now;
    espy_pose start = {units->stepped_positions.at[owner], units->stepped_facings.at[owner]};
    if (!espy_same(start.facing, attachment->now.facing) &&
        espy_turn_snaps(espy_normalise(espy_widen(start.facing)), espy_normalise(espy_widen(attachment->now.facing)),
                        sweep_limit))
        start.facing = attachment->now.facing;
    return start;
}

static void move_start(espy_walls *walls, espy_attachment *attachment, espy_pose start)
{
    bool blocks = espy_walls_label(walls, attachment->wall).layers;
    if (blocks) espy_walls_note_wall(walls, attachment->wall);
    attachment->start = start;
    for (espy_edge_walk walk = espy_walk_edges(walls, attachment->wall); espy_next_edge(&walk);) {
        espy_attached_edge *edge = &walls->attached.edges.at[walk.index];
        edge->start = espy_place_edge(start, edge->local);
    }
    if (blocks) espy_walls_note_wall(walls, attachment->wall);
}

static void sweep_wall(espy_walls *walls, uint32_t slot)
{
    espy_attached *attached = &walls->attached;
    espy_box whole = ESPY_NO_BOX;
    for (espy_edge_walk walk = espy_walk_edges(walls, slot); espy_next_edge(&walk);) {
        espy_box box = espy_swept_box(attached->edges.at[walk.index].start, walk.edge);
        espy_attached_cover(attached, walk.index, box);
        whole = espy_box_union(whole, box);
    }
    if (espy_wall_at(walls, slot)->edge_count && espy_walls_label(walls, slot).layers)
        espy_changes_note(&attached->sweeps, whole);
}

void espy_walls_begin_step(espy_walls *walls, const espy_units *units)
{
    espy_attached *attached = &walls->attached;
    float sweep_limit = attached->count ? espy_sweep_limit(ESPY_MAX_WALL_SWEEP) : 0;
    attached->sweeps.count = 0;
    for (uint32_t i = 0; i < attached->count; i++) {
        espy_attachment *attachment = &attached->attachments.at[i];
        espy_pose start = start_of_attachment(attachment, units, sweep_limit);
        if (!is_same_pose(start, attachment->start)) move_start(walls, attachment, start);
        if (!is_same_pose(start, attachment->now)) sweep_wall(walls, attachment->wall);
    }
    espy_changes_prepare(&attached->sweeps);
    espy_changes_prepare(&walls->changes);
}

void espy_walls_settle(espy_heap *heap, espy_walls *walls)
{
    espy_attached *attached = &walls->attached;
    for (uint32_t i = 0; i < attached->count; i++) {
        espy_attachment *attachment = &attached->attachments.at[i];
        if (is_same_pose(attachment->start, attachment->now)) continue;
        attachment->start = attachment->now;
        for (espy_edge_walk walk = espy_walk_edges(walls, attachment->wall); espy_next_edge(&walk);) {
            attached->edges.at[walk.index].start = walk.edge;
            espy_attached_cover(attached, walk.index, espy_box_of_edge(walk.edge));
        }
    }

    if (!walls->changes.count) return;
    walls->changes.count = 0;
    espy_walls_trim_changes(heap, walls);
}
