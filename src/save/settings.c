/* Sensors' settings. Which sensors share a kind is up to a cache, so a save goes by what is in the kinds. It writes
 * settings in full unless they are among the last few that it wrote, whose places are used in turn. */
#include "save/parts.h"

bool espy_kinds_are_alike(const espy_kinds *kinds, uint32_t a, uint32_t b)
{
    _Static_assert(offsetof(espy_settings, ignores_one) == sizeof(espy_settings) - 1, "that field must be the last");
    return a == b || memcmp((const uint8_t *)&kinds->all.at[a].settings, (const uint8_t *)&kinds->all.at[b].settings,
                            offsetof(espy_settings, ignores_one)) == 0;
}

/* Their place, or ESPY_NONE. Kinds that are the very same are the commonest, and the quickest to find. */
static uint32_t find_recent_settings(const espy_archive *archive, const espy_recent_settings *settings)
{
    uint32_t count = espy_least(archive->recent_count, ESPY_RECENT_SETTINGS);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t place = 0; place < count; place++) {
            const espy_recent_settings *recent = &archive->recent[place];
            bool is_alike = pass ? espy_kinds_are_alike(&archive->contents.sensors->kinds, recent->kind, settings->kind)
                                 : recent->kind == settings->kind;
            if (is_alike && ESPY_SAME_HANDLE(recent->ignores, settings->ignores)) return place;
        }
    }
    return ESPY_NONE;
}

static void archive_sensor_def(espy_archive *archive, const espy_outlines *zones, espy_sensor_def *def)
{
    float *numbers[] = {&def->shape.range, &def->shape.aspect, &def->shape.fov, &def->shape.min_range,
                        &def->beam.length, &def->beam.width,   &def->offset.x,  &def->offset.y,
                        &def->angle,       &def->exit_margin,  &def->max_sweep, &def->notice_time,
                        &def->forget_time, &def->near_rate,    &def->side_rate};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) espy_archive_float(archive, numbers[i]);
    uint32_t zone = espy_archive_outline_id(archive, zones, espy_outline_id(def->zone));
    def->zone = espy_outlines_handle(zones, ESPY_FOR_ZONES, zone);
    espy_archive_word(archive, &def->detects);
    espy_archive_word(archive, &def->excludes);
    espy_archive_word(archive, &def->blocked_by);
    espy_archive_past_unit(archive, &def->ignores, true);
    def->sight = (espy_sight)espy_archive_value(archive, def->sight, ESPY_CENTRE);
    def->choice = (espy_choice)espy_archive_value(archive, def->choice, ESPY_NEAREST_EDGE);
    espy_archive_bool(archive, &def->keep_target);
    espy_archive_bool(archive, &def->meter_events);
}

static void archive_new_settings(espy_archive *archive, espy_recent_settings *settings)
{
    espy_kinds *kinds = &archive->contents.sensors->kinds;
    espy_sensor_def def = {.ignores = settings->ignores};
    if (!archive->is_loading) espy_kind_describe(kinds, &kinds->all.at[settings->kind], &def);
    archive_sensor_def(archive, &kinds->zones, &def);
    if (archive->is_loading) {
        bool is_good = espy_check_area(&kinds->zones, def.shape, def.beam, def.zone) == ESPY_OK &&
                       espy_check_settings(&def) == ESPY_OK;
        if (!espy_archive_require(archive, is_good)) return;
        if (!espy_archive_try(archive, espy_kinds_reserve(archive->heap, kinds))) return;
        *settings = (espy_recent_settings){espy_kinds_take(kinds, &def), def.ignores};
    }
    archive->recent[archive->recent_count++ % ESPY_RECENT_SETTINGS] = *settings;
}

void espy_archive_settings(espy_archive *archive, espy_recent_settings *settings)
{
    uint32_t place = archive->is_loading ? 0 : find_recent_settings(archive, settings);
    if (!espy_archive_record(archive, ESPY_RECORD_SAME_SETTINGS, place != ESPY_NONE)) {
        if (espy_archive_expect(archive, ESPY_RECORD_SETTINGS)) archive_new_settings(archive, settings);
        return;
    }
    place = espy_archive_value(archive, place, ESPY_RECENT_SETTINGS - 1);
    if (!archive->is_loading || !espy_archive_require(archive, place < archive->recent_count)) return;
    *settings = archive->recent[place];
    archive->contents.sensors->kinds.all.at[settings->kind].users++;
}
