/* The parts of a save, each of which serves both directions. */
#ifndef ESPY_SAVE_PARTS_H
#define ESPY_SAVE_PARTS_H

#include "save/fields.h"

/* checksum.c: XXH64 with a seed of 0, of a whole number of words. */
uint64_t espy_checksum(const uint8_t *bytes, size_t size);

/* handles.c: how many indices a store has, and which are free. Loading gives it slots, and columns of zeros. A store
 * with no columns is never renumbered. */
void espy_archive_handles(espy_archive *archive, espy_slots *slots, const espy_columns *columns);

/* handles.c: returns whether a slot has an occupant, whose record has then begun with its generation. One that has
 * been removed is there only if it `has_events` to give. */
bool espy_archive_occupant(espy_archive *archive, espy_slots *slots, uint32_t slot, espy_record_tag tag,
                           bool has_events);

/* handles.c: a slot or ESPY_NONE, as its handle's index. Saves it, or returns the one that is loaded. */
uint32_t espy_archive_slot(espy_archive *archive, const espy_slots *slots, uint32_t slot);

/* handles.c: the handle of a unit that may have been removed since. Loading refuses one that was never given out, for
 * which the game's own tables may have no room. */
void espy_archive_past_unit(espy_archive *archive, espy_unit *unit, bool may_be_null);

/* outlines.c: a store of them. A load makes the second call once it has met all of their users. */
void espy_archive_outlines(espy_archive *archive, espy_outlines *outlines, espy_outline_use use);
void espy_require_outlines_used(espy_archive *archive, const espy_outlines *outlines);

/* outlines.c: the id of one of them, or none. Saves it, or returns the one that is loaded. */
uint32_t espy_archive_outline_id(espy_archive *archive, const espy_outlines *outlines, uint32_t id);

/* units.c, sensors.c and walls.c, in this order. */
void espy_archive_units(espy_archive *archive);
void espy_archive_sensors(espy_archive *archive);
void espy_archive_walls(espy_archive *archive);

/* settings.c: a record of a sensor's settings. Loading gives the kind one more user. */
void espy_archive_settings(espy_archive *archive, espy_recent_settings *settings);

/* settings.c: are two kinds the same, but for whether they ignore a unit? */
bool espy_kinds_are_alike(const espy_kinds *kinds, uint32_t a, uint32_t b);

/* contacts.c: what a sensor holds, remembers, meters and has been told. Loading needs the first call before any. */
void espy_begin_loading_contacts(espy_archive *archive);
void espy_archive_contacts(espy_archive *archive, uint32_t sensor);

/* sense.c: could calls have left a loaded unit or sensor like this, as far as a step relies on it? */
bool espy_unit_makes_sense(const espy_units *units, uint32_t slot);
bool espy_sensor_makes_sense(const espy_units *units, const espy_sensors *sensors, uint32_t slot);

/* sense.c: the same for a meter, given its sensor's settings at the last step. */
bool espy_meter_makes_sense(const espy_meter *meter, const espy_settings *settings);

#endif
