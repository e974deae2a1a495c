/* libFuzzer target: any bytes are either played, printed and drawn, or refused with one line that says why. */
#include "picture/svg.h"
#include "scene/compare.h"
#include "scene/parse.h"

#include <stdlib.h>
#include <string.h>

/* Unlike assert, it is there in every kind of build. */
#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), abort()))

typedef struct capture {
    FILE *stream;
    char *text;
    size_t size;
} capture;

static FILE *begin(capture *c) { return c->stream = allocated(open_memstream(&c->text, &c->size)); }

/* Returns how many lines were written, none of which may hold a control character. */
static size_t end(capture *c)
{
    fclose(c->stream);
    size_t lines = 0;
    for (size_t i = 0; i < c->size; i++) {
        lines += c->text[i] == '\n';
        REQUIRE(c->text[i] == '\n' || (unsigned char)c->text[i] >= ' ');
    }
    free(c->text);
    return lines;
}

/* What `espy run --json` prints must come back as the same event. */
static void require_round_trip(const event *e)
{
    capture printed;
    write_event_json(begin(&printed), e);
    fflush(printed.stream);
    field root = {.key = "event", .messages = stderr};
    event back;
    REQUIRE(parse_text(&root, printed.text, printed.size) && read_event(root, &back));
    REQUIRE(strcmp(back.sensor, e->sensor) == 0 && strcmp(back.unit, e->unit) == 0);
    REQUIRE(back.step == e->step && back.type == e->type && back.reason == e->reason);
    json_decref(root.json);
    REQUIRE(end(&printed) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    capture messages, output;
    scene s = {.root = {.key = "scene", .messages = begin(&messages)}};
    recording f = {0};
    bool played = parse_text(&s.root, (const char *)data, size) && record_scene(&f, &s);
    REQUIRE(end(&messages) == (played ? 0 : 1));
    if (played) {
        for (size_t i = 0; i < s.events.count; i++) require_round_trip(&s.events.items[i]);
        write_svg(begin(&output), &f, &s);
        compare_events(&s, output.stream);
        end(&output);
    }
    recording_free(&f);
    scene_free(&s);
    return 0;
}
