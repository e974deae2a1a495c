#include "picture/pen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void pen_pixels(const pen *p, double pixels)
{
    long tenths = lround(pixels * 10);
    if (tenths % 10)
        fprintf(p->out, "%s%ld.%ld", tenths < 0 ? "-" : "", labs(tenths) / 10, labs(tenths) % 10);
    else
        fprintf(p->out, "%ld", tenths / 10);
}

static void write_pair(const pen *p, const char *prefix, double x, double y)
{
    fputs(prefix, p->out);
    pen_pixels(p, x);
    putc(' ', p->out);
    pen_pixels(p, y);
}

void pen_offset(const pen *p, const char *prefix, espy_vec2 offset)
{
    write_pair(p, prefix, offset.x * p->scale, offset.y * p->scale);
}

void pen_point(const pen *p, const char *prefix, espy_vec2 point)
{
    write_pair(p, prefix, point.x * p->scale + p->x, point.y * p->scale + p->y);
}

void pen_loop(const pen *p)
{
    fprintf(p->out, " dur=\"%.3fs\" repeatCount=\"indefinite\"", p->loop_frames * p->recording->seconds_per_frame);
}

static void write_key_time(const pen *p, uint32_t frame)
{
    fprintf(p->out, ";%.*f", (int)log10(p->loop_frames) + 2, frame / p->loop_frames);
}

static void begin_animation(const pen *p, const char *attribute)
{
    fputs(strcmp(attribute, "transform") == 0 ? "<animateTransform type=\"translate\"" : "<animate", p->out);
    fprintf(p->out, " attributeName=\"%s\" calcMode=\"discrete\"", attribute);
    pen_loop(p);
    fputs(" keyTimes=\"0", p->out);
}

static void write_animation(const pen *p, const animated *a)
{
    begin_animation(p, a->attribute);
    for (size_t key = 1; key < a->track->keys.count; key++) write_key_time(p, a->track->keys.items[key].frame);
    fputs("\" values=\"", p->out);
    for (size_t key = 0; key < a->track->keys.count; key++) {
        if (key) putc(';', p->out);
        a->write(p, track_value(a->track, key));
    }
    fputs("\"/>", p->out);
}

void pen_animate(const pen *p, const animated *attributes, size_t count)
{
    for (const animated *a = attributes; a < attributes + count; a++) {
        bool moves = strcmp(a->attribute, "transform") == 0;
        fprintf(p->out, " %s=\"%s", a->attribute, moves ? "translate(" : "");
        a->write(p, track_value_at(a->track, p->recording->poster));
        fputs(moves ? ")\"" : "\"", p->out);
    }
    putc('>', p->out);
    for (const animated *a = attributes; a < attributes + count; a++)
        if (a->track->keys.count > 1) write_animation(p, a);
}

void pen_show(const pen *p, uint32_t first, uint32_t end)
{
    bool begins = first > 0, ends = end < p->recording->frame_count;
    fputs(first <= p->recording->poster && p->recording->poster < end ? ">" : " visibility=\"hidden\">", p->out);
    if (!begins && !ends) return;
    begin_animation(p, "visibility");
    if (begins) write_key_time(p, first);
    if (ends) write_key_time(p, end);
    fprintf(p->out, "\" values=\"%svisible%s\"/>", begins ? "hidden;" : "", ends ? ";hidden" : "");
}
