#include "bank/student.h"

#include "bank/quiz_fields.h"

char *student_from_json(const JsonFile *file, GError **error)
{
    Reader reader = {.files = {file}};
    g_autofree char *id = read_format(&reader, file->root)
                              ? read_typed(&reader, read_required(&reader, file->root, "id"))
                              : NULL;
    return reader_finish(&reader, error) ? g_steal_pointer(&id) : NULL;
}
