/* Renumbering the slots of units or of sensors, so that a world's time and memory follow what is in it. */
#ifndef ESPY_STORE_RENUMBER_H
#define ESPY_STORE_RENUMBER_H

#include "store/sensors.h"

/* Each follows espy_slots_drop_free or espy_slots_restore_free on its store. The broad phase must then be rebuilt. */
void espy_renumber_units(espy_units *units, espy_sensors *sensors);
void espy_renumber_sensors(espy_sensors *sensors, espy_units *units);

/* Closes the gaps between kinds, and gives back their memory. */
void espy_renumber_kinds(espy_heap *heap, espy_sensors *sensors);

#endif
