/* The list has a fixed room, so noting a change never allocates, and a world that is never stepped does not grow.
 *
 * When it is full, it is put in an order in which neighbours are close, and taken two by two. The half of those pairs
 * whose joint boxes are the smallest are joined. So repeats and the sides of one crate go first, and the gaps between
 * groups of changes go last: changes that are far from a sensor stay far from it.
 *
 * For a step it is put in the same order and halved by count, until the groups are small. Each group has its own
 * middle index, and the box round the group is kept at `count` plus that index. */
#include "walls/changes.h"

#include "base/assert.h"

enum { SPARE_CHANGES = 128, SMALL_GROUP = 16, FLOAT_EXPONENTS = 256 };

static espy_vec2 doubled_centre(espy_box box) { return (espy_vec2){box.min.x + box.max.x, box.min.y + box.max.y}; }

/* Moves the boxes whose centres are in the lower half of their extent to the front, and returns their number. That is 0
 * if the centres are the same, or all but. */
static uint32_t split_changes(espy_box *boxes, uint32_t count)
{
    espy_box extent = {doubled_centre(boxes[0]), doubled_centre(boxes[0])};
    for (uint32_t i = 1; i < count; i++)
        extent = espy_box_union(extent, (espy_box){doubled_centre(boxes[i]), doubled_centre(boxes[i])});
    bool by_y = extent.max.y - extent.min.y > extent.max.x - extent.min.x;
    float middle = (by_y ? extent.min.y + extent.max.y : extent.min.x + extent.max.x) / 2;

    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        espy_box box = boxes[i];
        boxes[i] = boxes[lower];
        boxes[lower] = box;
        lower += (by_y ? doubled_centre(box).y : doubled_centre(box).x) < middle;
    }
    return lower;
}

/* Leaves runs of `run` or fewer in any order. Recurses into the smaller part only, so at most 32 deep. */
static void order_changes(espy_box *boxes, uint32_t count, uint32_t run)
{
    while (count > run) {
        uint32_t lower = split_changes(boxes, count), upper = count - lower;
        if (!lower) return;
        if (lower < upper) {
            order_changes(boxes, lower, run);
            boxes += lower;
            count = upper;
        } else {
            order_changes(boxes + lower, upper, run);
            count = lower;
        }
    }
}

/* The size of the box round a pair, as a float's exponent. */
static uint32_t joint_scale(const espy_box *pair)
{
    return espy_float_bits(espy_box_size(espy_box_union(pair[0], pair[1]))) >> 23 & (FLOAT_EXPONENTS - 1);
}

/* Shortens the list by a quarter or more. */
static void join_close_changes(espy_wall_changes *changes)
{
    espy_box *boxes = changes->boxes.at;
    uint32_t count = changes->count, pairs_by_scale[FLOAT_EXPONENTS] = {0};
    ESPY_ASSERT(count >= SPARE_CHANGES);
    order_changes(boxes, count, 2);
    for (uint32_t i = 0; i + 1 < count; i += 2) pairs_by_scale[joint_scale(boxes + i)]++;
    uint32_t most_scale = 0;
    for (uint32_t pairs = pairs_by_scale[0]; pairs < count / 4; pairs += pairs_by_scale[most_scale]) most_scale++;

    changes->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        espy_box box = boxes[i];
        if (i % 2 == 0 && i + 1 < count && joint_scale(boxes + i) <= most_scale) {
            i++;
            box = espy_box_union(box, boxes[i]);
        }
        boxes[changes->count++] = box;
    }
}

espy_status espy_changes_reserve(espy_heap *heap, espy_wall_changes *changes, uint32_t room)
{
    return ESPY_RESERVE(heap, changes->boxes, 2 * (SPARE_CHANGES + room));
}

void espy_changes_trim(espy_heap *heap, espy_wall_changes *changes, uint32_t room)
{
    ESPY_TRIM(heap, changes->boxes, 2 * (SPARE_CHANGES + room + changes->count));
}

void espy_changes_note(espy_wall_changes *changes, espy_box box)
{
    if (changes->count == ESPY_CAPACITY(changes->boxes) / 2) join_close_changes(changes);
    changes->boxes.at[changes->count++] = box;
    changes->is_prepared = false;
}

static espy_box bound_change_group(espy_wall_changes *changes, uint32_t first, uint32_t end)
{
    espy_box *boxes = changes->boxes.at, box = boxes[first];
    uint32_t middle = (first + end) / 2;
    if (end - first > SMALL_GROUP)
        box = espy_box_union(bound_change_group(changes, first, middle), bound_change_group(changes, middle, end));
    else
        for (uint32_t i = first + 1; i < end; i++) box = espy_box_union(box, boxes[i]);
    boxes[changes->count + middle] = box;
    return box;
}

void espy_changes_prepare(espy_wall_changes *changes)
{
    changes->is_prepared = true;
    if (!changes->count) return;
    order_changes(changes->boxes.at, changes->count, SMALL_GROUP);
    bound_change_group(changes, 0, changes->count);
}

static bool visit_change_group(const espy_wall_changes *changes, uint32_t first, uint32_t end, espy_box box,
                               espy_change_visitor *visit, void *context)
{
    const espy_box *boxes = changes->boxes.at;
    uint32_t middle = (first + end) / 2;
    if (!espy_boxes_meet(boxes[changes->count + middle], box)) return true;
    if (end - first > SMALL_GROUP)
        return visit_change_group(changes, first, middle, box, visit, context) &&
               visit_change_group(changes, middle, end, box, visit, context);
    for (uint32_t i = first; i < end; i++)
        if (espy_boxes_meet(boxes[i], box) && !visit(context, boxes[i])) return false;
    return true;
}

bool espy_changes_visit(const espy_wall_changes *changes, espy_box box, espy_change_visitor *visit, void *context)
{
    ESPY_ASSERT(changes->is_prepared);
    return !changes->count || visit_change_group(changes, 0, changes->count, box, visit, context);
}
