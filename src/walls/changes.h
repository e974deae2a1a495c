/* Where walls have come, gone or changed since the last step, or where they move in this one: boxes that cover every
 * such edge. */
#ifndef ESPY_WALLS_CHANGES_H
#define ESPY_WALLS_CHANGES_H

#include "base/heap.h"
#include "geometry/vec.h"

typedef struct espy_wall_changes {
    ESPY_ARRAY(espy_box) boxes; /* the changes, in its first half at most; then the boxes round groups of them */
    uint32_t count;
    bool is_prepared;
} espy_wall_changes;

/* Returns false to stop. */
typedef bool espy_change_visitor(void *context, espy_box change);

/* Makes room for `room` changes, and for a few more that any world gets. */
espy_status espy_changes_reserve(espy_heap *heap, espy_wall_changes *changes, uint32_t room);

/* Gives back what is far more than that and the changes in the list. */
void espy_changes_trim(espy_heap *heap, espy_wall_changes *changes, uint32_t room);

/* Cannot fail: a list that is full joins its closest neighbours. */
void espy_changes_note(espy_wall_changes *changes, espy_box box);

/* Call once in a step, before any visit. It needs no memory. */
void espy_changes_prepare(espy_wall_changes *changes);

/* Visits the changes that meet a box, edges included. Returns false if it was stopped. */
bool espy_changes_visit(const espy_wall_changes *changes, espy_box box, espy_change_visitor *visit, void *context);

#endif
