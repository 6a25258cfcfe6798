/* A disk for tests, loaded with LD_PRELOAD. See disk.py. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int flush(int file, long call) {
    const char *platter = getenv("DISK_PLATTER"), *delay = getenv("DISK_FLUSH_MS");
    char draft[4096], kept[4096];
    struct stat about;
    int is_kept = platter && !fstat(file, &about) && S_ISREG(about.st_mode);
    if (is_kept) {
        snprintf(kept, sizeof kept, "%s/%lu", platter, (unsigned long)about.st_ino);
        snprintf(draft, sizeof draft, "%s/draft-%ld", platter, syscall(SYS_gettid));
        /* Through the caller's descriptor, since closing another would drop SQLite's locks. */
        int copy = open(draft, O_WRONLY | O_CREAT | O_TRUNC, 0600);
        off_t done = 0;
        while (sendfile(copy, file, &done, 1 << 30) > 0) {}
        close(copy);
    }
    usleep(1000 * atoi(delay));
    if (is_kept) return rename(draft, kept);
    return syscall(call, file);
}

int fsync(int file) { return flush(file, SYS_fsync); }
int fdatasync(int file) { return flush(file, SYS_fdatasync); }
