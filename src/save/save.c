/* The envelope of a save, and the order of its parts.
 *
 *     | "ESPY" | version | size | size, inverted | records ... | checksum of all before |
 *     0        4         8      16               24                                     size */
#include "save/parts.h"

#include "store/legs.h"

#define ESPY_SAVE_VERSION 1U

enum { VERSION_AT = 4, SIZE_AT = 8, INVERTED_SIZE_AT = 16, HEADER_BYTES = 24, CHECKSUM_BYTES = 8 };

static const uint8_t save_magic[VERSION_AT] = {'E', 'S', 'P', 'Y'};

static void archive_world(espy_archive *archive)
{
    const espy_contents *contents = &archive->contents;
    espy_archive_expect(archive, ESPY_RECORD_WORLD);
    espy_archive_long(archive, contents->steps);
    espy_archive_double(archive, contents->clock, 0, DBL_MAX);
    espy_archive_double(archive, &contents->sensors->meters.clock, 0, ESPY_LATEST_METER_CLOCK);
    espy_archive_bool(archive, &contents->units->step_has_failed);
    espy_archive_bool(archive, &contents->sensors->any_removed_late);
    espy_archive_outlines(archive, &contents->units->body_outlines, ESPY_FOR_BODIES);
    espy_archive_outlines(archive, &contents->sensors->kinds.zones, ESPY_FOR_ZONES);
    espy_archive_units(archive);
    espy_archive_sensors(archive);
    espy_archive_walls(archive);
    espy_archive_expect(archive, ESPY_RECORD_END);
}

static void archive_header(espy_archive *archive, uint64_t size)
{
    espy_archive_value(archive, espy_get_word(save_magic), UINT32_MAX);
    espy_archive_value(archive, ESPY_SAVE_VERSION, UINT32_MAX);
    espy_archive_long(archive, &size);
    espy_archive_long(archive, &(uint64_t){~size});
}

uint64_t espy_save(espy_contents contents, uint8_t *bytes, size_t capacity)
{
    espy_archive archive = {.bytes = bytes, .at = HEADER_BYTES, .end = capacity, .contents = contents};
    archive_world(&archive);
    uint64_t records_end = archive.at;
    uint64_t size = records_end + CHECKSUM_BYTES;
    archive.at = 0;
    archive_header(&archive, size);
    archive.at = records_end;
    if (size <= capacity) espy_archive_long(&archive, &(uint64_t){espy_checksum(bytes, (size_t)records_end)});
    return size;
}

/* The size is there twice, so that damage to it is not taken for a save that is cut short. */
espy_status espy_check_envelope(const uint8_t *bytes, size_t size)
{
    if (size && memcmp(bytes, save_magic, size < sizeof save_magic ? size : sizeof save_magic) != 0)
        return ESPY_ERROR_SAVE_DAMAGED;
    if (size < HEADER_BYTES) return ESPY_ERROR_SAVE_SHORT;
    uint32_t version = espy_get_word(bytes + VERSION_AT);
    if (version > ESPY_SAVE_VERSION) return ESPY_ERROR_SAVE_VERSION;
    uint64_t whole = espy_get_long(bytes + SIZE_AT);
    if (!version || whole != ~espy_get_long(bytes + INVERTED_SIZE_AT)) return ESPY_ERROR_SAVE_DAMAGED;
    if (size < whole) return ESPY_ERROR_SAVE_SHORT;
    if (size > whole || size < HEADER_BYTES + CHECKSUM_BYTES || size % ESPY_WORD_BYTES) return ESPY_ERROR_SAVE_DAMAGED;
    size_t records_end = size - CHECKSUM_BYTES;
    return espy_checksum(bytes, records_end) == espy_get_long(bytes + records_end) ? ESPY_OK : ESPY_ERROR_SAVE_DAMAGED;
}

/* What the records will need of the stores' pools. */
typedef struct record_census {
    uint64_t counts[1 << ESPY_TAG_BITS];
    uint64_t held_words, meters, meter_words;
} record_census;

/* Returns whether the records' lengths, and their counts of meters, add up. */
static bool take_census(const espy_archive *archive, record_census *census)
{
    for (uint64_t at = archive->at; at < archive->records_end;) {
        const uint8_t *record = archive->bytes + at;
        espy_record_tag tag = espy_tag_of_head(espy_get_word(record));
        uint32_t words = espy_get_word(record) >> ESPY_TAG_BITS;
        at += (1 + (uint64_t)words) * ESPY_WORD_BYTES;
        if (at > archive->records_end) return false;
        census->counts[tag]++;
        if (tag == ESPY_RECORD_HELD && words) census->held_words += espy_held_size_for(words - 1);
        if (tag != ESPY_RECORD_METERS || !words) continue;
        uint32_t meters = espy_get_word(record + ESPY_WORD_BYTES);
        census->meters += meters;
        if (meters) census->meter_words += ESPY_POOL_HEADER + espy_meter_block_words(meters);
    }
    return census->meters == census->counts[ESPY_RECORD_METER];
}

/* The pools get just what they need, so a world fits again in the memory that it had. */
static void reserve_pools(espy_archive *archive)
{
    espy_units *units = archive->contents.units;
    espy_sensors *sensors = archive->contents.sensors;
    record_census census = {0};
    espy_archive_require(archive, take_census(archive, &census));
    espy_archive_require(archive, census.counts[ESPY_RECORD_TIP] <= ESPY_MAX_COUNT);
    if ((census.held_words | census.meter_words | census.counts[ESPY_RECORD_PAST_SETTINGS]) >= UINT32_MAX ||
        census.counts[ESPY_RECORD_LEG] > UINT32_MAX / 4)
        espy_archive_try(archive, ESPY_ERROR_MEMORY_LIMIT);
    ESPY_ARCHIVE_GROW(archive, units->legs, census.counts[ESPY_RECORD_LEG]);
    ESPY_ARCHIVE_GROW(archive, sensors->past, census.counts[ESPY_RECORD_PAST_SETTINGS]);
    ESPY_ARCHIVE_GROW(archive, sensors->held.words, census.held_words);
    ESPY_ARCHIVE_GROW(archive, sensors->meters.pool.words, census.meter_words);
    ESPY_ARCHIVE_GROW(archive, sensors->meters.tips, census.counts[ESPY_RECORD_TIP]);
}

espy_status espy_load(espy_contents contents, espy_heap *heap, const uint8_t *bytes, size_t size, bool is_tight)
{
    espy_archive archive = {.is_loading = true,
                            .bytes = (uint8_t *)bytes,
                            .at = HEADER_BYTES,
                            .end = HEADER_BYTES,
                            .contents = contents,
                            .records_end = size - CHECKSUM_BYTES,
                            .heap = heap,
                            .is_tight = is_tight};
    reserve_pools(&archive);
    archive_world(&archive);
    espy_archive_require(&archive, archive.at == archive.records_end);
    espy_require_outlines_used(&archive, &contents.units->body_outlines);
    espy_require_outlines_used(&archive, &contents.sensors->kinds.zones);
    espy_buffer_free(heap, &archive.scratch.buffer);
    return archive.status;
}
