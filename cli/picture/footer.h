/* The strip under the picture: a progress bar, the latest events and a legend. */
#ifndef CLI_FOOTER_H
#define CLI_FOOTER_H

#include "picture/pen.h"

enum { PICTURE_WIDTH = 960, FOOTER_HEIGHT = 72 };

void write_footer(const pen *p, const event_list *events, int top);

#endif
