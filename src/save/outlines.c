/* A store of outlines. Their users are counted afresh as they load. */
#include "save/parts.h"

/* An id that is not in use has no corners. */
static void load_outline(espy_archive *archive, espy_outlines *outlines, espy_outline_use use,
                         const espy_outline_record *saved, const espy_corners *corners)
{
    espy_corners tidied;
    bool is_good = !saved->holds && !saved->is_kept;
    if (corners->count && use == ESPY_FOR_BODIES) {
        is_good = espy_corners_are_of_body(corners);
    } else if (corners->count) {
        is_good = espy_corners_of_zone(corners->at, corners->count, &tidied) == ESPY_OK;
        corners = &tidied;
    }
    if (!espy_archive_require(archive, is_good && saved->generation)) return;
    if (!espy_archive_try(archive, espy_outlines_append(archive->heap, outlines, corners))) return;
    espy_outline_record *record = espy_outline_at(outlines, outlines->count);
    record->generation = saved->generation;
    record->holds = saved->holds;
    record->users = saved->holds;
    if (saved->is_kept) espy_outlines_keep(outlines, outlines->count);
}

static void archive_outline(espy_archive *archive, espy_outlines *outlines, espy_outline_use use, uint32_t id)
{
    espy_outline_record record = archive->is_loading ? (espy_outline_record){0} : *espy_outline_at(outlines, id);
    record.generation = espy_archive_value(archive, record.generation, ESPY_MAX_GENERATION);
    record.holds = espy_archive_value(archive, record.holds, INT32_MAX);
    espy_archive_bool(archive, &record.is_kept);
    espy_corners corners;
    for (corners.count = 0; espy_archive_more(archive, corners.count < record.count); corners.count++) {
        if (!espy_archive_require(archive, corners.count < ESPY_MAX_ZONE_POINTS)) return;
        if (!archive->is_loading) corners.at[corners.count] = espy_outline_corners(outlines, id)[corners.count];
        espy_archive_position(archive, &corners.at[corners.count]);
    }
    if (espy_archive_loads(archive)) load_outline(archive, outlines, use, &record, &corners);
}

/* In the order in which they will be used. While they load, the last so far leads to itself. */
static void archive_free_outlines(espy_archive *archive, espy_outlines *outlines)
{
    espy_archive_expect(archive, ESPY_RECORD_FREE_OUTLINES);
    uint32_t *link = &outlines->first_free;
    while (espy_archive_more(archive, *link != ESPY_NO_OUTLINE)) {
        uint32_t id = espy_archive_value(archive, *link, outlines->count);
        if (!espy_archive_require(archive, id != ESPY_NO_OUTLINE)) return;
        espy_outline_record *record = espy_outline_at(outlines, id);
        if (archive->is_loading) {
            espy_archive_require(archive, !record->count && !record->next && record->generation < ESPY_MAX_GENERATION);
            *link = id;
            record->next = id;
        }
        link = &record->next;
    }
    if (archive->is_loading) *link = ESPY_NO_OUTLINE;
}

void espy_archive_outlines(espy_archive *archive, espy_outlines *outlines, espy_outline_use use)
{
    for (uint32_t id = 1; espy_archive_record(archive, ESPY_RECORD_OUTLINE, id <= outlines->count); id++)
        archive_outline(archive, outlines, use, id);
    archive_free_outlines(archive, outlines);
}

void espy_require_outlines_used(espy_archive *archive, const espy_outlines *outlines)
{
    for (uint32_t id = 1; id <= outlines->count; id++) {
        const espy_outline_record *record = espy_outline_at(outlines, id);
        espy_archive_require(archive, record->users || !record->count);
    }
}

uint32_t espy_archive_outline_id(espy_archive *archive, const espy_outlines *outlines, uint32_t id)
{
    id = espy_archive_value(archive, id, outlines->count);
    bool is_there = id == ESPY_NO_OUTLINE || espy_outline_at(outlines, id)->count;
    return espy_archive_require(archive, is_there) ? id : ESPY_NO_OUTLINE;
}
