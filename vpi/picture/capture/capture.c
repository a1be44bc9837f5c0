#include "picture/capture/capture.h"

int64_t capture_timeout(const struct capture *capture, bool has_started)
{
    if (capture->settings.timeout)
        return capture->settings.timeout;
    return has_started ? USUAL_TIMEOUT_CLOCKS : POWER_UP_TIMEOUT_CLOCKS;
}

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
