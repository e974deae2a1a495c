#include "store/kinds.h"

#include "geometry/sweep.h"

enum { SETTING_WORDS = offsetof(espy_kind, users) / sizeof(uint32_t) };

static espy_kind kind_of_def(const espy_sensor_def *def)
{
    espy_sector sector = espy_sector_of(def->shape);
    return (espy_kind){.sector = sector,
                       .cos_half = (float)sector.cos_half,
                       .sin_half = (float)sector.sin_half,
                       .keeping = espy_sector_of(espy_shape_grown(def->shape, espy_flush(def->exit_margin))),
                       .margin_bound = 3 * espy_flush(def->exit_margin), /* a cone's corner moves out and aside */
                       .exit_margin = espy_flush(def->exit_margin),
                       .sweep_limit = espy_sweep_limit(def->max_sweep),
                       .detects = def->detects,
                       .blocked_by = def->blocked_by,
                       .fov = def->shape.fov,
                       .max_sweep = def->max_sweep,
                       .notice_time = espy_flush(def->notice_time),
                       .forget_time = espy_flush(def->forget_time),
                       .choice = (uint16_t)def->choice,
                       .is_plain = !sector.is_cone && sector.hole == 0 && espy_flush(def->exit_margin) == 0,
                       .keep_target = def->keep_target};
}

void espy_kind_describe(const espy_kind *kind, espy_sensor_def *def)
{
    def->shape = (espy_shape){kind->sector.range, kind->sector.aspect, kind->fov, kind->sector.hole};
    def->detects = kind->detects, def->blocked_by = kind->blocked_by;
    def->max_sweep = kind->max_sweep, def->exit_margin = kind->exit_margin;
    def->notice_time = kind->notice_time, def->forget_time = kind->forget_time;
    def->choice = (espy_choice)kind->choice, def->keep_target = kind->keep_target;
}

bool espy_kinds_sense_alike(const espy_kind *a, const espy_kind *b)
{
    return a->sector.range == b->sector.range && a->sector.aspect == b->sector.aspect &&
           a->sector.hole == b->sector.hole && a->fov == b->fov && a->exit_margin == b->exit_margin &&
           a->detects == b->detects && a->blocked_by == b->blocked_by;
}

espy_status espy_kinds_reserve(espy_heap *heap, espy_kinds *kinds)
{
    return kinds->free_count ? ESPY_OK : ESPY_RESERVE(heap, kinds->all, kinds->count + 1);
}

uint32_t espy_kinds_take(espy_kinds *kinds, const espy_sensor_def *def)
{
    espy_kind kind = kind_of_def(def);
    uint32_t words[SETTING_WORDS];
    memcpy(words, &kind, sizeof words);
    uint64_t hash = 0;
    for (int i = 0; i < SETTING_WORDS; i++) hash = (hash + words[i]) * 0x9E3779B97F4A7C15U;

    uint32_t *recent = kinds->recent[(hash >> 40) % ESPY_KIND_BUCKETS];
    for (int i = 0; i < ESPY_KINDS_PER_BUCKET && recent[i] < kinds->count; i++) {
        espy_kind *known = &kinds->all.at[recent[i]];
        if (known->users & ESPY_KIND_FREE || memcmp((const uint8_t *)known, words, sizeof words) != 0) continue;
        known->users++;
        return recent[i];
    }

    uint32_t index = kinds->free_count ? kinds->first_free : kinds->count++;
    if (kinds->free_count) kinds->free_count--, kinds->first_free = kinds->all.at[index].users & ~ESPY_KIND_FREE;
    memmove(recent + 1, recent, (ESPY_KINDS_PER_BUCKET - 1) * sizeof *recent);
    recent[0] = index, kind.users = 1;
    kinds->all.at[index] = kind;
    return index;
}

void espy_kinds_release(espy_kinds *kinds, uint32_t index)
{
    if (--kinds->all.at[index].users) return;
    kinds->all.at[index].users = ESPY_KIND_FREE | kinds->first_free;
    kinds->first_free = index, kinds->free_count++;
}
