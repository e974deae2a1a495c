/* What a sensor knows of units. The meters of those that it holds come in the order of its held list, and then the
 * others in handle order. Spent meters are left out, since when they are dropped goes by spare room. */
#include "save/parts.h"

#include "base/top_k.h"
#include "store/contacts.h"

/* A slope is a product of three floats over a fourth, so it is well within this. */
#define STEEPEST_SLOPE 1e200

enum { LOOSE_METER_WORDS = 17 }; /* with its head */

/* The scratch has a word for each unit's slot: 1 more than the last sensor to hold it, or ESPY_NONE if none may.
 * After those come the links for the hash table that is being filled, whose keys a forger may have chosen. */
void espy_begin_loading_contacts(espy_archive *archive)
{
    const espy_units *units = archive->contents.units;
    if (!ESPY_ARCHIVE_GROW(archive, archive->scratch, units->slots.count)) return;
    for (uint32_t slot = 0; slot < units->slots.count; slot++)
        archive->scratch.at[slot] = espy_units_flags(units, slot) & ESPY_UNIT_STEPPED ? 0 : ESPY_NONE;
}

/* It has no links if the load has failed. */
static espy_probing begin_probing(espy_archive *archive, uint32_t count)
{
    uint32_t first = archive->contents.units->slots.count;
    if (!ESPY_ARCHIVE_GROW(archive, archive->scratch, (uint64_t)first + count)) return (espy_probing){0};
    espy_probing probing = {archive->scratch.at + first, count};
    for (uint32_t place = 0; place < count; place++) probing.links[place] = place;
    return probing;
}

static void save_held_units(espy_archive *archive, const espy_held *list)
{
    const uint32_t *words = espy_held_words(&archive->contents.sensors->held, list);
    const uint32_t *indices = espy_slots_index_table(&archive->contents.units->slots);
    uint8_t *bytes = espy_archive_pass(archive, list->count);
    if (!bytes) return;
    /* Holes come at random, so a branch would be slow. The next unit overwrites each. */
    const uint8_t *end = bytes + (size_t)list->count * ESPY_WORD_BYTES;
    for (const uint32_t *unit = words + 1; bytes < end; unit++) {
        espy_put_word(bytes, indices && *unit != ESPY_HELD_HOLE ? indices[*unit] : *unit);
        bytes += *unit != ESPY_HELD_HOLE ? ESPY_WORD_BYTES : 0;
    }
}

/* Returns whether each may be held, and is held once. */
static bool load_held_units(espy_archive *archive, uint32_t sensor, uint32_t count)
{
    espy_sensors *sensors = archive->contents.sensors;
    const espy_slots *slots = &archive->contents.units->slots;
    const uint8_t *bytes = espy_archive_pass(archive, count);
    espy_held *list = &sensors->records.at[sensor].held;
    uint32_t size = espy_held_size_for(count);
    *list = (espy_held){espy_held_take(&sensors->held, size), size, 1, 0};
    espy_held_rewrite(&sensors->held, list, sensor, list->block, size);
    uint32_t *words = espy_held_words(&sensors->held, list);
    uint32_t carrier = sensors->links.at[sensor].carrier;
    uint32_t *holders = archive->scratch.at;
    bool is_renumbered = espy_slots_are_renumbered(slots);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = espy_get_word(bytes + (size_t)i * ESPY_WORD_BYTES);
        uint32_t unit = is_renumbered && index < slots->index_count ? espy_slots_slot(slots, index) : index;
        if (unit >= slots->count || unit == carrier || holders[unit] > sensor) return false;
        holders[unit] = sensor + 1;
        words[i + 1] = unit;
    }
    list->end += count;
    list->count = count;
    sensors->held_pairs += count;
    if (!espy_held_is_hashed(size)) return true;
    espy_probing probing = begin_probing(archive, size - espy_held_room(size));
    if (probing.links) espy_held_file_all(&sensors->held, list, probing);
    return true;
}

/* A target that is not kept follows from the list. */
static void archive_held(espy_archive *archive, espy_sensors *sensors, uint32_t sensor)
{
    uint32_t *target = &sensors->links.at[sensor].target;
    bool is_kept = espy_sensors_stepped_kind(sensors, sensor)->settings.keep_target;
    uint32_t kept = espy_archive_slot(archive, &archive->contents.units->slots, is_kept ? *target : ESPY_NONE);
    if (!archive->is_loading) {
        save_held_units(archive, &sensors->records.at[sensor].held);
        return;
    }
    uint32_t count = espy_archive_words_left(archive);
    espy_archive_require(archive, count && load_held_units(archive, sensor, count));
    espy_archive_require(archive, kept == ESPY_NONE ? !is_kept : is_kept && archive->scratch.at[kept] == sensor + 1);
    *target = is_kept ? kept : ESPY_TARGET_UNKNOWN;
}

static void archive_loss(espy_archive *archive, espy_sensor_loss *loss)
{
    espy_archive_past_unit(archive, &loss->unit, false);
    espy_archive_long(archive, &loss->user_data);
    espy_archive_place(archive, &loss->position);
    espy_archive_double(archive, &loss->clock, 0, *archive->contents.clock);
}

static void archive_subject(espy_archive *archive, espy_subject *subject)
{
    espy_archive_past_unit(archive, &subject->unit, false);
    espy_archive_word(archive, &subject->life);
}

/* When loading, the meter is a blank but for what the held list says. */
static void archive_meter(espy_archive *archive, espy_meter *meter)
{
    double clock = archive->contents.sensors->meters.clock;
    espy_archive_expect(archive, ESPY_RECORD_METER);
    uint32_t flags = meter->was_noticed | (uint32_t)meter->is_reported << 1;
    espy_archive_flags(archive, &flags, 1, 2);
    espy_archive_double(archive, &meter->level, 0, 1);
    espy_archive_double(archive, &meter->since, 0, clock);
    espy_archive_double(archive, &meter->slope, -STEEPEST_SLOPE, STEEPEST_SLOPE);
    if (!meter->is_held) {
        archive_subject(archive, &meter->subject);
        espy_archive_long(archive, &meter->user_data);
        espy_archive_place(archive, &meter->position);
        espy_archive_double(archive, &meter->sensed_at, -DBL_MAX / 2, clock);
    }
    if (!archive->is_loading) return;
    meter->was_noticed = flags & 1;
    meter->is_reported = flags & 2;
}

static espy_meter *meter_at_place(const void *place)
{
    espy_meter *meter;
    memcpy((void *)&meter, place, sizeof(espy_meter *));
    return meter;
}

static bool meter_place_precedes(const void *a, const void *b)
{
    return espy_subject_precedes(meter_at_place(a)->subject, meter_at_place(b)->subject);
}

/* Saving has no memory of its own, so it sorts the meters' addresses at the end of the bytes that they will fill. A
 * record is longer than an address, so it overwrites none that is still to come. */
static void save_loose_meters(espy_archive *archive, uint32_t sensor, uint32_t count)
{
    const espy_meters *meters = &archive->contents.sensors->meters;
    uint64_t end = archive->at + (uint64_t)count * LOOSE_METER_WORDS * ESPY_WORD_BYTES;
    if (!count) return;
    if (end > archive->end) {
        espy_archive_pass(archive, (uint64_t)count * LOOSE_METER_WORDS);
        archive->head = 0;
        return;
    }
    uint8_t *places = archive->bytes + end - count * sizeof(espy_meter *);
    espy_top_k order = {places, sizeof(espy_meter *), count, meter_place_precedes, 0};
    ESPY_EACH_METER (meter, meters, &meters->tables.at[sensor])
        if (!meter->is_held && espy_meter_is_live(meter, meters->clock)) espy_top_k_offer(&order, (const void *)&meter);
    espy_top_k_sort(&order);
    for (size_t i = 0; i < count; i++) archive_meter(archive, meter_at_place(places + i * order.item_size));
    ESPY_ASSERT(archive->at == end);
}

static void save_meters(espy_archive *archive, espy_sensors *sensors, uint32_t sensor)
{
    const espy_meters *meters = &sensors->meters;
    const espy_meter_table *table = &meters->tables.at[sensor];
    const espy_held *held = &sensors->records.at[sensor].held;
    uint32_t count = 0;
    ESPY_EACH_METER (meter, meters, table) count += espy_meter_is_live(meter, meters->clock);
    espy_archive_word(archive, &count);
    ESPY_EACH_HELD (position, held) {
        uint32_t unit = espy_held_words(&sensors->held, held)[position];
        if (unit == ESPY_HELD_HOLE) continue;
        espy_subject subject = espy_implied_meter(archive->contents.units, unit).subject;
        archive_meter(archive, espy_meters_find(meters, table, subject));
    }
    save_loose_meters(archive, sensor, count - held->count);
}

static bool holds_subject(const espy_archive *archive, uint32_t sensor, espy_subject subject)
{
    const espy_units *units = archive->contents.units;
    uint32_t slot = espy_slots_slot(&units->slots, subject.unit.index);
    return slot != ESPY_NONE && archive->scratch.at[slot] == sensor + 1 &&
           espy_same_subject(subject, espy_implied_meter(units, slot).subject);
}

/* No subject comes twice, since those that are not held must be in order. */
static void load_meters(espy_archive *archive, espy_sensors *sensors, uint32_t sensor)
{
    espy_meters *meters = &sensors->meters;
    espy_meter_table *table = &meters->tables.at[sensor];
    const espy_held *held = &sensors->records.at[sensor].held;
    const espy_settings *settings = &espy_sensors_stepped_kind(sensors, sensor)->settings;
    sensors->records.at[sensor].stores_meters = true;
    uint32_t count = espy_archive_value(archive, 0, UINT32_MAX);
    if (!espy_archive_require(archive, count >= held->count) || !count) return;
    uint32_t owner = espy_slots_index(&sensors->slots, sensor);
    espy_meters_move(meters, table, espy_pool_take(&meters->pool, owner, (uint32_t)espy_meter_block_words(count)),
                     count);

    espy_probing probing = begin_probing(archive, (uint32_t)espy_meter_hash_words(count));
    for (espy_subject last = {0}; table->count < count;) {
        espy_meter meter = {0};
        if (table->count < held->count)
            meter =
                espy_implied_meter(archive->contents.units, espy_held_words(&sensors->held, held)[table->count + 1]);
        archive_meter(archive, &meter);
        if (!espy_archive_require(archive, espy_meter_makes_sense(&meter, settings))) return;
        espy_meters_append(meters, table, &meter, probing);
        if (meter.is_held) continue;
        espy_archive_require(archive, espy_subject_precedes(last, meter.subject) &&
                                          !holds_subject(archive, sensor, meter.subject));
        last = meter.subject;
    }
}

/* The newest comes first. */
static void archive_tips(espy_archive *archive, espy_meters *meters, uint32_t sensor)
{
    uint32_t *link = &meters->tables.at[sensor].last_tip;
    while (espy_archive_record(archive, ESPY_RECORD_TIP, meters->tip_count && *link)) {
        if (archive->is_loading) {
            meters->tips.at[meters->tip_count++] = (espy_tip){0};
            *link = meters->tip_count;
        }
        espy_tip *tip = &meters->tips.at[*link - 1];
        archive_subject(archive, &tip->subject);
        espy_archive_long(archive, &tip->user_data);
        espy_archive_position(archive, &tip->position);
        espy_archive_rate(archive, &tip->level);
        espy_archive_require(archive, tip->level <= 1);
        link = &tip->previous;
    }
}

void espy_archive_contacts(espy_archive *archive, uint32_t sensor)
{
    espy_sensors *sensors = archive->contents.sensors;
    const espy_sensor_record *record = &sensors->records.at[sensor];
    espy_sensor_loss *loss = &sensors->details.at[sensor].loss;
    /* A loss is read only once the sensor holds nobody, and the last exit has then replaced it. */
    if (espy_archive_record(archive, ESPY_RECORD_HELD, record->held.count))
        archive_held(archive, sensors, sensor);
    else if (espy_archive_record(archive, ESPY_RECORD_MEMORY, loss->unit.generation))
        archive_loss(archive, loss);
    if (espy_archive_record(archive, ESPY_RECORD_METERS, record->stores_meters))
        (archive->is_loading ? load_meters : save_meters)(archive, sensors, sensor);
    archive_tips(archive, &sensors->meters, sensor);
}
