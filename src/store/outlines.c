#include "store/outlines.h"

_Static_assert(ESPY_MAX_COUNT < 1 << 24, "a run's header holds an id as a float");

bool espy_outlines_has_or_null(const espy_outlines *outlines, espy_outline_use use, espy_outline outline)
{
    if (!outline.generation) return !outline.index;
    if (outline.index % 2 != (uint32_t)use || outline.index / 2 >= outlines->count) return false;
    const espy_outline_record *record = espy_outline_at(outlines, espy_outline_id(outline));
    return record->count && record->generation == outline.generation;
}

espy_outline espy_outlines_handle(const espy_outlines *outlines, espy_outline_use use, uint32_t id)
{
    if (id == ESPY_NO_OUTLINE) return (espy_outline){0, 0};
    return (espy_outline){2 * (id - 1) + (uint32_t)use, espy_outline_at(outlines, id)->generation};
}

static uint32_t hash_of_corners(const espy_corners *corners)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < corners->count; i++) {
        uint64_t word = (uint64_t)espy_float_bits(corners->at[i].x) << 32 | espy_float_bits(corners->at[i].y);
        hash = ((hash ^ hash >> 29) + (word ^ word >> 31)) * 0x9E3779B97F4A7C15U;
    }
    return (uint32_t)(hash >> 32);
}

static uint32_t *chain_of_hash(const espy_outlines *outlines, uint32_t hash)
{
    return &outlines->records.at[(uint64_t)hash * outlines->bucket_count >> 32].bucket;
}

static void link_outline(espy_outlines *outlines, uint32_t id)
{
    espy_outline_record *record = espy_outline_at(outlines, id);
    uint32_t *chain = chain_of_hash(outlines, record->hash);
    record->next = *chain;
    *chain = id;
}

static uint32_t find_outline(const espy_outlines *outlines, const espy_corners *corners, uint32_t hash)
{
    uint32_t id = outlines->count ? *chain_of_hash(outlines, hash) : ESPY_NO_OUTLINE;
    for (; id != ESPY_NO_OUTLINE; id = espy_outline_at(outlines, id)->next)
        if (espy_outline_at(outlines, id)->count == corners->count &&
            memcmp((const uint8_t *)espy_outline_corners(outlines, id), (const uint8_t *)corners->at,
                   corners->count * sizeof *corners->at) == 0)
            break;
    return id;
}

static uint32_t take_outline_record(espy_outlines *outlines)
{
    uint32_t id = outlines->first_free;
    if (id != ESPY_NO_OUTLINE) {
        outlines->first_free = espy_outline_at(outlines, id)->next;
        return id;
    }
    outlines->records.at[outlines->count++] = (espy_outline_record){0};
    if (outlines->count >= 2 * outlines->bucket_count) {
        outlines->bucket_count = outlines->count;
        for (uint32_t i = 0; i < outlines->count; i++) outlines->records.at[i].bucket = ESPY_NO_OUTLINE;
        for (id = 1; id < outlines->count; id++)
            if (espy_outline_at(outlines, id)->count) link_outline(outlines, id);
    }
    return outlines->count;
}

static void compact_corners(espy_outlines *outlines)
{
    if (outlines->garbage <= outlines->used / 2) return;
    espy_vec2 *pool = outlines->corners.at;
    uint32_t kept = 0;
    for (uint32_t header = 0; header < outlines->used;) {
        espy_outline_record *record = espy_outline_at(outlines, (uint32_t)pool[header].x);
        uint32_t length = 1 + (uint32_t)pool[header].y;
        if (record->count && record->first == header + 1) {
            memmove(pool + kept, pool + header, length * sizeof *pool);
            record->first = kept + 1;
            kept += length;
        }
        header += length;
    }
    outlines->used = kept;
    outlines->garbage = 0;
}

/* An array that must grow gets half as much again. */
#define OUTLINE_REQUEST(array, count) ESPY_REQUEST(array, (count) > ESPY_CAPACITY(array) ? (count) + (count) / 2 : 0)

static espy_status make_room_for_outline(espy_heap *heap, espy_outlines *outlines, uint32_t corner_count)
{
    compact_corners(outlines);
    uint64_t records = outlines->count + (outlines->first_free == ESPY_NO_OUTLINE);
    uint64_t corners = (uint64_t)outlines->used + 1 + corner_count;
    if (records > ESPY_MAX_COUNT) return ESPY_ERROR_TOO_MANY;
    if (corners > UINT32_MAX) return ESPY_ERROR_MEMORY_LIMIT;
    espy_request requests[] = {OUTLINE_REQUEST(outlines->records, records),
                               OUTLINE_REQUEST(outlines->corners, corners)};
    return espy_buffers_grow(heap, requests, requests + 2);
}

static uint32_t store_outline(espy_outlines *outlines, const espy_corners *corners, uint32_t hash)
{
    uint32_t id = take_outline_record(outlines);
    espy_outline_record *record = espy_outline_at(outlines, id);
    outlines->corners.at[outlines->used++] = (espy_vec2){(float)id, (float)corners->count};
    record->first = outlines->used;
    record->count = corners->count;
    record->bounds = ESPY_NO_BOX;
    for (const espy_vec2 *corner = corners->at; corner < corners->at + corners->count; corner++) {
        outlines->corners.at[outlines->used++] = *corner;
        record->bounds = espy_box_union(record->bounds, (espy_box){*corner, *corner});
    }
    record->extent = espy_extent_of_corners(corners->at, corners->count);
    record->generation++;
    record->hash = hash;
    link_outline(outlines, id);
    return id;
}

espy_status espy_outlines_add(espy_heap *heap, espy_outlines *outlines, const espy_corners *corners, uint32_t *id)
{
    uint32_t hash = hash_of_corners(corners);
    *id = find_outline(outlines, corners, hash);
    if (*id == ESPY_NO_OUTLINE) {
        ESPY_TRY(make_room_for_outline(heap, outlines, corners->count));
        *id = store_outline(outlines, corners, hash);
    }
    espy_outline_record *record = espy_outline_at(outlines, *id);
    /* The rest of the count of users is for units and kinds. */
    if (record->holds == INT32_MAX) return ESPY_ERROR_TOO_MANY;
    record->holds++;
    record->users++;
    return ESPY_OK;
}

espy_status espy_outlines_append(espy_heap *heap, espy_outlines *outlines, const espy_corners *corners)
{
    ESPY_ASSERT(outlines->first_free == ESPY_NO_OUTLINE);
    ESPY_TRY(make_room_for_outline(heap, outlines, corners->count));
    if (corners->count)
        store_outline(outlines, corners, hash_of_corners(corners));
    else
        take_outline_record(outlines);
    return ESPY_OK;
}

void espy_outlines_release(espy_outlines *outlines, uint32_t id)
{
    if (id == ESPY_NO_OUTLINE) return;
    espy_outline_record *record = espy_outline_at(outlines, id);
    ESPY_ASSERT(record->users > record->holds);
    if (--record->users) return;
    uint32_t *link = chain_of_hash(outlines, record->hash);
    while (*link != id) link = &espy_outline_at(outlines, *link)->next;
    *link = record->next;
    outlines->garbage += 1 + record->count;
    record->count = 0;
    if (record->generation == ESPY_MAX_GENERATION) return;
    record->next = outlines->first_free;
    outlines->first_free = id;
}

void espy_outlines_keep(espy_outlines *outlines, uint32_t id)
{
    if (id == ESPY_NO_OUTLINE || espy_outline_at(outlines, id)->is_kept) return;
    espy_outline_at(outlines, id)->is_kept = true;
    outlines->any_kept = true;
    espy_outlines_take(outlines, id);
}

void espy_outlines_settle(espy_outlines *outlines)
{
    for (uint32_t id = 1; outlines->any_kept && id <= outlines->count; id++) {
        if (!espy_outline_at(outlines, id)->is_kept) continue;
        espy_outline_at(outlines, id)->is_kept = false;
        espy_outlines_release(outlines, id);
    }
    outlines->any_kept = false;
}

void espy_outlines_trim(espy_heap *heap, espy_outlines *outlines)
{
    compact_corners(outlines);
    /* Up to half of the pool may fill with garbage between two trims, so twice its use is not too much. */
    ESPY_TRIM(heap, outlines->corners, 2 * (uint64_t)outlines->used);
}

espy_extent *espy_outlines_extents(const espy_outlines *outlines, espy_extent *next)
{
    *next++ = ESPY_EXTENT(outlines->records, outlines->count);
    *next++ = ESPY_EXTENT(outlines->corners, outlines->used);
    return next;
}

#ifdef ESPY_CHECKED
uint64_t espy_outlines_validate(const espy_outlines *outlines)
{
    uint64_t users = 0;
    uint32_t used = outlines->garbage;
    for (uint32_t id = 1; id <= outlines->count; id++) {
        const espy_outline_record *record = espy_outline_at(outlines, id);
        ESPY_ASSERT(!record->count == !record->users && record->holds <= record->users);
        if (!record->count) continue;
        ESPY_ASSERT(espy_same(outlines->corners.at[record->first - 1], (espy_vec2){(float)id, (float)record->count}));
        ESPY_ASSERT(outlines->any_kept || !record->is_kept);
        users += record->users - record->holds - record->is_kept;
        used += 1 + record->count;
    }
    ESPY_ASSERT(used == outlines->used);
    return users;
}
#endif
