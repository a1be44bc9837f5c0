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
