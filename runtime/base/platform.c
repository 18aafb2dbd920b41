#ifndef _WIN32
#define _XOPEN_SOURCE 700
#endif

#include "runtime/base/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool list_add(name_map *list, const char *name) {
  if (!strcmp(name, ".") || !strcmp(name, "..")) return true;
  dodo_error ignored;
  bool ok = name_map_set(list, name, 0, &ignored);
  errno = ok ? 0 : ENOMEM;
  return ok;
}

#ifdef _WIN32

#include <windows.h>

#include <direct.h>
#include <shellapi.h>

enum { NAME_SIZE = 2048 };

typedef struct {
  wchar_t text[NAME_SIZE];
} wide_name;

/* A name that is too long becomes the empty one, which no file has. */
static wide_name widen(const char *name) {
  wide_name wide;
  if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wide.text, NAME_SIZE)) wide.text[0] = 0;
  return wide;
}

static char *narrow(const wchar_t *wide) {
  int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
  char *text = malloc((size_t)size);
  if (text) WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
  return text;
}

entry_kind platform_kind(const char *path) {
  wide_name name = widen(path), full;
  DWORD size = GetFullPathNameW(name.text, NAME_SIZE, full.text, NULL);
  /* NUL, CON and their like stand for \\.\NUL in every folder. */
  if (size && size < NAME_SIZE && !wcsncmp(full.text, L"\\\\.\\", 4)) return ENTRY_DEVICE;
  DWORD attributes = GetFileAttributesW(name.text);
  if (attributes == INVALID_FILE_ATTRIBUTES) return ENTRY_MISSING;
  return attributes & FILE_ATTRIBUTE_DIRECTORY ? ENTRY_FOLDER : ENTRY_FILE;
}

/* Opens a file or a folder only to ask about it. A folder opens only with backup semantics. */
static HANDLE open_entry(const char *path, DWORD flags) {
  return CreateFileW(widen(path).text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
}

/* A file is known by its volume and its index there, whichever link leads to it. Both are open at
 * once, as some file systems keep an index only for that long. */
bool platform_is_same_file(const char *a, const char *b) {
  if (platform_kind(a) != ENTRY_FILE || platform_kind(b) != ENTRY_FILE) return false;
  HANDLE files[] = {open_entry(a, 0), open_entry(b, 0)};
  BY_HANDLE_FILE_INFORMATION first, second;
  bool same = GetFileInformationByHandle(files[0], &first) &&
              GetFileInformationByHandle(files[1], &second) &&
              first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
              first.nFileIndexHigh == second.nFileIndexHigh &&
              first.nFileIndexLow == second.nFileIndexLow;
  for (size_t i = 0; i < COUNT(files); i++)
    if (files[i] != INVALID_HANDLE_VALUE) CloseHandle(files[i]);
  return same;
}

char *platform_full_path(const char *path) {
  wide_name full;
  return _wfullpath(full.text, widen(path).text, NAME_SIZE) ? narrow(full.text) : NULL;
}

FILE *platform_open(const char *path, const char *mode) {
  return _wfopen(widen(path).text, widen(mode).text);
}

static bool make_folder(const char *path) {
  return _wmkdir(widen(path).text) == 0;
}

/* Returns an errno value. */
static int read_folder(const char *path, name_map *list) {
  _WDIR *folder = _wopendir(widen(path).text);
  if (!folder) return errno;
  bool ok = true;
  for (struct _wdirent *entry; ok && (entry = _wreaddir(folder));) {
    char *name = narrow(entry->d_name);
    ok = name && list_add(list, name);
    free(name);
  }
  _wclosedir(folder);
  return ok ? 0 : ENOMEM;
}

bool platform_from_utf16(const dodo_file *file, bool big_endian, buffer *out, dodo_error *error) {
  int units = (int)(file->size / 2);
  /* The block holds an aligned copy, and then at most three bytes for each unit. */
  wchar_t *wide = malloc((size_t)units * 5);
  if (!wide) return FAIL_MEMORY(error);
  char *text = (char *)(wide + units);
  memcpy(wide, file->bytes, (size_t)units * 2);
  for (int i = 0; big_endian && i < units; i++) wide[i] = _byteswap_ushort(wide[i]);
  buffer_add(out, text,
             (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, units, text, units * 3, NULL, NULL));
  free(wide);
  return buffer_ok(out, error);
}

/* The console outlives the program, so its code pages are put back however that ends. */
static UINT input_page, output_page;

static void restore_console(void) {
  fflush(NULL);
  SetConsoleCP(input_page);
  SetConsoleOutputCP(output_page);
}

static BOOL WINAPI restore_on_interrupt(UNUSED DWORD event) {
  SetConsoleCP(input_page);
  SetConsoleOutputCP(output_page);
  return FALSE; /* so the default handler goes on to end the program */
}

char **platform_arguments(int *argc, char **argv) {
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  input_page = GetConsoleCP();
  output_page = GetConsoleOutputCP();
  atexit(restore_console);
  SetConsoleCtrlHandler(restore_on_interrupt, TRUE);
  SetConsoleCP(CP_UTF8);
  SetConsoleOutputCP(CP_UTF8);
  wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
  argv = wide ? calloc((size_t)*argc + 1, sizeof *argv) : NULL;
  for (int i = 0; argv && i < *argc; i++) {
    argv[i] = narrow(wide[i]);
    if (argv[i]) continue;
    while (i--) free(argv[i]);
    free(argv);
    argv = NULL;
  }
  LocalFree(wide);
  return argv;
}

bool platform_is_terminal(FILE *stream) {
  HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
  DWORD mode;
  if (!GetConsoleMode(handle, &mode)) return false;
  return stream == stdin || SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static int copy_stdout(void) {
  return _dup(STDOUT_FILENO);
}

bool platform_is_separator(char c) {
  return c == '/' || c == '\\';
}

size_t platform_drive_size(const char *path) {
  return path[0] && path[1] == ':' ? 2 : 0;
}

/* Symbolic links and junctions stand for another name. A file in a cloud folder is a reparse point
 * too, but does not. */
static bool is_name_surrogate(const char *path) {
  FILE_ATTRIBUTE_TAG_INFO tag;
  HANDLE entry = open_entry(path, FILE_FLAG_OPEN_REPARSE_POINT);
  if (entry == INVALID_HANDLE_VALUE) return false;
  bool result = GetFileInformationByHandleEx(entry, FileAttributeTagInfo, &tag, sizeof tag) &&
                tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
                IsReparseTagNameSurrogate(tag.ReparseTag);
  CloseHandle(entry);
  return result;
}

bool platform_link(const char *path, disk_path *target) {
  wide_name final;
  HANDLE entry = is_name_surrogate(path) ? open_entry(path, 0) : INVALID_HANDLE_VALUE;
  if (entry == INVALID_HANDLE_VALUE) return false;
  DWORD size = GetFinalPathNameByHandleW(entry, final.text, NAME_SIZE, 0);
  CloseHandle(entry);
  return size && size < NAME_SIZE &&
         WideCharToMultiByte(CP_UTF8, 0, final.text, -1, target->text, sizeof target->text, NULL,
                             NULL);
}

FILE *platform_create(const char *path) {
  int file = _wopen(widen(path).text, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, 0666);
  FILE *stream = file < 0 ? NULL : _fdopen(file, "wb");
  if (file >= 0 && !stream) {
    _close(file);
    platform_remove(path);
    errno = EMFILE;
  }
  return stream;
}

bool platform_replace(const char *from, const char *to) {
  wide_name source = widen(from), target;
  /* Wine's ReplaceFile refuses a name that has no folder in it. */
  if (!_wfullpath(target.text, widen(to).text, NAME_SIZE)) return false;
  bool ok = platform_kind(to) == ENTRY_MISSING
                ? MoveFileW(source.text, target.text)
                : ReplaceFileW(target.text, source.text, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS,
                               NULL, NULL);
  if (!ok) errno = GetLastError() == ERROR_INVALID_NAME ? EINVAL : EACCES;
  return ok;
}

void platform_remove(const char *path) {
  _wremove(widen(path).text);
}

#else

#include <iconv.h>

entry_kind platform_kind(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return ENTRY_MISSING;
  if (S_ISDIR(status.st_mode)) return ENTRY_FOLDER;
  /* /dev/stdout leads to a plain file when the shell has redirected it, but is not ours to replace.
   */
  bool is_stream = !strncmp(path, "/dev/std", 8) || !strncmp(path, "/dev/fd/", 8);
  return S_ISREG(status.st_mode) && !is_stream ? ENTRY_FILE : ENTRY_DEVICE;
}

bool platform_is_same_file(const char *a, const char *b) {
  struct stat first, second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

char *platform_full_path(const char *path) {
  return realpath(path, NULL);
}

FILE *platform_open(const char *path, const char *mode) {
  return fopen(path, mode);
}

static bool make_folder(const char *path) {
  return mkdir(path, 0777) == 0;
}

/* Returns an errno value. */
static int read_folder(const char *path, name_map *list) {
  DIR *folder = opendir(path);
  if (!folder) return errno;
  struct dirent *entry;
  do {
    errno = 0;
    entry = readdir(folder);
  } while (entry && list_add(list, entry->d_name));
  int cause = errno;
  closedir(folder);
  return cause;
}

bool platform_from_utf16(const dodo_file *file, bool big_endian, buffer *out, dodo_error *error) {
  iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
  if ((intptr_t)converter == -1) return platform_fail(file->name, "convert UTF-16", error);
  char *from = (char *)file->bytes, chunk[4096];
  for (size_t left = file->size; left >= 2;) {
    char *to = chunk;
    size_t room = sizeof chunk;
    bool is_broken = iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno != E2BIG;
    buffer_add(out, chunk, sizeof chunk - room);
    if (!is_broken) continue;
    buffer_text(out, "\xEF\xBF\xBD");
    from += 2;
    left -= 2;
  }
  iconv_close(converter);
  return buffer_ok(out, error);
}

char **platform_arguments(UNUSED int *argc, char **argv) {
  return argv;
}

bool platform_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

static int copy_stdout(void) {
  return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

bool platform_is_separator(char c) {
  return c == '/';
}

size_t platform_drive_size(UNUSED const char *path) {
  return 0;
}

bool platform_link(const char *path, disk_path *target) {
  ssize_t size = readlink(path, target->text, sizeof target->text - 1);
  if (size > 0) target->text[size] = 0;
  return size > 0;
}

FILE *platform_create(const char *path) {
  return fopen(path, "wbx");
}

bool platform_replace(const char *from, const char *to) {
  struct stat old;
  if (stat(to, &old) == 0) {
    /* Renaming asks only for the folder's permission, and would undo a read-only file. */
    if (access(to, W_OK) != 0) return false;
    /* Only root may give a file away, and some file systems have no permissions to keep. */
    if (chown(from, old.st_uid, old.st_gid) != 0) old.st_mode &= 0777;
    (void)chmod(from, old.st_mode & 07777);
  }
  return rename(from, to) == 0;
}

void platform_remove(const char *path) {
  (void)remove(path);
}

#endif

const char *platform_stray_backslash(const char *path) {
  const char *last = NULL;
  for (const char *at = path; *at; at++)
    if ((unsigned char)*at < ' ' || (*at == '\\' && !platform_is_separator('\\'))) last = at;
  return last;
}

void platform_explain_backslash(const char *path, dodo_error *error) {
  const char *stray = platform_stray_backslash(path);
  if (stray)
    error_append(
        error, " (%s; write / instead)",
        *stray == '\\'
            ? "a backslash parts folders only on Windows"
            : "the name has a control character, which a backslash in a string may have made");
}

bool platform_fail(const char *path, const char *action, dodo_error *error) {
  int cause = errno;
  if (cause == ENOMEM) return FAIL_MEMORY(error);
  error_set(error, DODO_NO_FILE, "cannot %s: %s", action, strerror(cause));
  error_at_line(error, path, 0);
  if (cause == ENOENT) platform_explain_backslash(path, error);
  return false;
}

FILE *platform_divert_stdout(void) {
  fflush(stdout);
  int copy = copy_stdout();
  FILE *stream = copy < 0 ? NULL : fdopen(copy, "wb");
  if (stream) dup2(STDERR_FILENO, STDOUT_FILENO);
  if (!stream && copy >= 0) close(copy);
  return stream;
}

bool platform_make_folder(const char *path, dodo_error *error) {
  return platform_kind(path) == ENTRY_FOLDER || make_folder(path) ||
         platform_fail(path, "make this folder", error);
}

bool platform_list(const char *folder, name_map *list, dodo_error *error) {
  list->keeps_case = true;
  int cause = read_folder(folder, list);
  if (cause) name_map_free(list);
  name_map_sort(list);
  errno = cause;
  return !cause || platform_fail(folder, "list this folder", error);
}

bool platform_is_link(const char *path) {
  disk_path target;
  return platform_link(path, &target);
}
