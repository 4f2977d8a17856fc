/* A game's files live on its heap, so that they are part of its state, and go back with it. */

static struct file {
    struct file *next;
    char *name, *bytes;
    size_t size;
} *files;

struct opened {
    struct file *file;
    size_t position;
    bool appends;
};

static ssize_t read_file(void *cookie, char *buffer, size_t size) {
    struct opened *opened = cookie;
    size_t left = opened->position < opened->file->size ? opened->file->size - opened->position : 0;
    if (size > left) size = left;
    if (size) memcpy(buffer, opened->file->bytes + opened->position, size);
    opened->position += size;
    return size;
}

static ssize_t write_file(void *cookie, const char *buffer, size_t size) {
    struct opened *opened = cookie;
    struct file *file = opened->file;
    size_t start = opened->appends ? file->size : opened->position, end = start + size;
    if (end > file->size) {
        char *bytes = realloc(file->bytes, end);
        if (!bytes) return 0;
        memset(bytes + file->size, 0, end - file->size);
        file->bytes = bytes, file->size = end;
    }
    memcpy(file->bytes + start, buffer, size);
    opened->position = end;
    return size;
}

static int seek_file(void *cookie, off64_t *offset, int whence) {
    struct opened *opened = cookie;
    *offset += whence == SEEK_END ? opened->file->size : whence == SEEK_CUR ? opened->position : 0;
    if (*offset < 0) return -1;
    opened->position = *offset;
    return 0;
}

static int close_file(void *cookie) { return free(cookie), 0; }

/* As it is on the disk, unless it has been opened before. */
static struct file *file_named(const char *name, bool creates) {
    for (struct file *file = files; file; file = file->next)
        if (!strcmp(file->name, name)) return file;
    long source = syscall(SYS_openat, AT_FDCWD, name, O_RDONLY), count;
    if (source < 0 && !creates) return NULL;

    struct opened copy = {.file = calloc(1, sizeof *files)};
    char chunk[4096];
    while (source >= 0 && (count = syscall(SYS_read, source, chunk, sizeof chunk)) > 0) write_file(&copy, chunk, count);
    if (source >= 0) syscall(SYS_close, source);
    copy.file->name = strdup(name), copy.file->next = files;
    return files = copy.file;
}

STAND_IN FILE *fopen(const char *name, const char *mode) {
    if (!strncmp(name, "/dev/", 5) || !strncmp(name, "/proc/", 6) || !strncmp(name, "/sys/", 5)) {
        distrust("it opens a file of the system's", NULL);
        return fopen64(name, mode);
    }
    while (!strncmp(name, "./", 2)) name += 2;
    struct file *file = file_named(name, *mode != 'r');
    struct opened *opened = file ? malloc(sizeof *opened) : NULL;
    if (!opened) return NULL;
    if (*mode == 'w') file->size = 0;
    *opened = (struct opened){.file = file, .appends = *mode == 'a'};
    return fopencookie(opened, mode, (cookie_io_functions_t){read_file, write_file, seek_file, close_file});
}
