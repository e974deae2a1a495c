#include "walls/attached.h"

#include "base/assert.h"

espy_vec2 espy_place_point(espy_pose pose, espy_vec2 local)
{
    /* Dividing keeps a facing along an axis exact, whatever its length. */
    double length = espy_length(espy_widen(pose.facing));
    espy_dvec ahead = {pose.facing.x / length, pose.facing.y / length};
    espy_dvec turned = espy_rotated(espy_widen(local), ahead);
    return espy_flush_point(espy_narrow(espy_add(espy_widen(pose.position), turned)));
}

espy_edge espy_place_edge(espy_pose pose, espy_edge local)
{
    return (espy_edge){espy_place_point(pose, local.from), espy_place_point(pose, local.to)};
}

/* Twice the size of a box. */
static espy_box roomy_box(espy_box box)
{
    float margin = espy_box_size(box) / 4;
    return espy_box_grown(box, (espy_vec2){margin, margin});
}

void espy_attached_add_edge(espy_attached *attached, const espy_attachment *attachment, espy_blocker blocker)
{
    ESPY_ASSERT(blocker.index < ESPY_CAPACITY(attached->edges));
    espy_attached_edge *edge = &attached->edges.at[blocker.index];
    edge->local = blocker.edge;
    edge->start = espy_place_edge(attachment->start, edge->local);
    edge->now = espy_place_edge(attachment->now, edge->local);
    espy_box box = roomy_box(espy_box_of_edge(edge->now));
    blocker.edge = (espy_edge){box.min, box.max};
    espy_tree_add(&attached->tree, &blocker);
}

void espy_attached_remove_edge(espy_attached *attached, uint32_t index)
{
    espy_tree_remove(&attached->tree, index);
    attached->edges.at[index] = attached->edges.at[attached->tree.count];
}

void espy_attached_cover(espy_attached *attached, uint32_t index, espy_box box)
{
    espy_box old = espy_box_of_edge(espy_tree_blocker(&attached->tree, index).edge);
    if (espy_box_covers(old, box) && espy_box_size(old) <= 4 * espy_box_size(box)) return;
    espy_box roomy = roomy_box(box);
    espy_tree_move(&attached->tree, index, (espy_edge){roomy.min, roomy.max}, attached->scratch.at);
}

espy_status espy_attached_reserve(espy_heap *heap, espy_attached *attached, uint32_t count, uint32_t edge_count)
{
    ESPY_TRY(ESPY_RESERVE(heap, attached->attachments, count));
    ESPY_TRY(ESPY_RESERVE(heap, attached->sweeps.boxes, 2 * count));
    ESPY_TRY(ESPY_RESERVE(heap, attached->edges, edge_count));
    ESPY_TRY(ESPY_RESERVE(heap, attached->links, edge_count));
    espy_tree_room room = espy_room_to_move(edge_count);
    ESPY_TRY(ESPY_RESERVE(heap, attached->tree.leaves, room.leaves));
    ESPY_TRY(ESPY_RESERVE(heap, attached->tree.nodes, room.nodes));
    return ESPY_RESERVE(heap, attached->scratch, room.keys);
}

void espy_attached_trim(espy_heap *heap, espy_attached *attached)
{
    ESPY_TRIM(heap, attached->attachments, attached->count);
    ESPY_TRIM(heap, attached->sweeps.boxes, 2 * attached->count);
    ESPY_TRIM(heap, attached->edges, attached->tree.count);
    ESPY_TRIM(heap, attached->links, attached->tree.count);
    espy_tree_room room = espy_room_to_move(attached->tree.count);
    ESPY_TRIM(heap, attached->scratch, room.keys);
    espy_tree_trim(heap, &attached->tree, room);
}

espy_extent *espy_attached_extents(const espy_attached *attached, espy_extent *next)
{
    *next++ = ESPY_EXTENT(attached->attachments, attached->count);
    *next++ = ESPY_EXTENT(attached->edges, attached->tree.count);
    *next++ = ESPY_EXTENT(attached->links, attached->tree.count);
    *next++ = ESPY_EXTENT(attached->scratch, 0);
    *next++ = ESPY_EXTENT(attached->sweeps.boxes, 0);
    return espy_tree_extents(&attached->tree, next);
}
