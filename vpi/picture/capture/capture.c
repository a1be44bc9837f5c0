#include "picture/capture/capture.h"

void capture_remark(const struct capture *capture, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&text, format, arguments);
    va_end(arguments);
    capture->listener.remark(capture->listener.context, text_string(&text));
    text_free(&text);
}

void capture_expect_vsync(const struct capture *capture, const struct video_mode *mode,
                          int64_t waited, int64_t frame_clocks)
{
    if (frame_clocks > 0 && waited > 2 * frame_clocks)
        capture->listener.timing(capture->listener.context,
                                 &(struct timing){.mode = mode, .silent_clocks = waited});
}
