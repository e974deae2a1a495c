/* What a test build, with ESPY_CHECKED, adds to the library. Tests may include this. */
#ifndef ESPY_API_CHECKED_H
#define ESPY_API_CHECKED_H

#include <espy/espy.h>

#ifdef ESPY_CHECKED
/* Aborts unless every invariant of every store holds. Each step calls it before and after. */
void espy_validate_world(const espy_world *world);

/* From now on, steps judge every near pair with no filter and no short cut. They must give the same bytes. */
void espy_world_drop_filter(espy_world *world);

/* The bytes that hold its state, without the spare room or the blocks that are free. */
size_t espy_world_bytes_in_use(const espy_world *world);

/* How many steps have discarded the legs of what was removed, which a reference cannot foresee. */
uint32_t espy_world_discards(const espy_world *world);
#else
static inline void espy_validate_world(const espy_world *world) { (void)world; }
#endif

#endif
