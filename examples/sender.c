/* Sends one burst to the daemon, by docs/protocol.md. Standard input holds a dark and then the shots, each as
 * PIXELS little-endian 16-bit counts. It keeps one message on the way, which is ample at a laser's pace.
 *
 *     cc sender.c -o sender -lzmq -lmsgpackc        # Debian: libzmq3-dev, libmsgpack-dev
 *     ./sender tcp://127.0.0.1:5570 PIXELS < frames.bin
 */
#include <msgpack.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <zmq.h>

static void *dealer;
static msgpack_sbuffer message;
static msgpack_packer packer;
static char stream[40];
static uint64_t seq;

static void word(const char *s) { msgpack_pack_str(&packer, strlen(s)); msgpack_pack_str_body(&packer, s, strlen(s)); }
static void text(const char *key, const char *value) { word(key); word(value); }
static void count(const char *key, uint64_t value) { word(key); msgpack_pack_uint64(&packer, value); }

/* The keys that every message of a burst has. `more` others must follow. */
static void begin(const char *type, int more) {
    msgpack_sbuffer_clear(&message);
    msgpack_pack_map(&packer, 7 + more);
    count("v", 1); text("type", type);
    text("source", "c-example"); text("stream", stream); count("seq", ++seq);
    text("burst", stream); count("time", time(NULL));
}

/* The `seq` of the next acknowledgement, or -1 after a second of silence. */
static int64_t acknowledged(void) {
    char reply[4096];
    int size = zmq_recv(dealer, reply, sizeof reply, 0);
    int64_t last = -1;
    msgpack_unpacked ack;
    msgpack_unpacked_init(&ack);
    if (size > 0 && size <= (int)sizeof reply && msgpack_unpack_next(&ack, reply, size, NULL) > 0)
        for (uint32_t i = 0; i < ack.data.via.map.size; i++) {
            msgpack_object_kv *field = ack.data.via.map.ptr + i;
            msgpack_object_str key = field->key.via.str;
            if (key.size == 3 && !memcmp(key.ptr, "seq", 3)) last = field->val.via.u64;
            if (key.size == 8 && !memcmp(key.ptr, "rejected", 8) && field->val.via.array.size) {
                msgpack_object_print(stderr, field->val);
                fputc('\n', stderr);
            }
        }
    msgpack_unpacked_destroy(&ack);
    return last;
}

/* Send the message, and again after each silence, until the daemon has it on disk. */
static void deliver(void) {
    for (int attempt = 0; attempt < 60; attempt++) {
        zmq_send(dealer, message.data, message.size, ZMQ_DONTWAIT);
        for (int64_t last; (last = acknowledged()) >= 0;)
            if ((uint64_t)last >= seq) return;
    }
    fputs("no acknowledgement in a minute\n", stderr);
    exit(1);
}

int main(int argc, char **argv) {
    if (argc != 3 || atoi(argv[2]) < 1) return fputs("usage: sender tcp://HOST:PORT PIXELS\n", stderr), 2;
    size_t bytes = 2 * (size_t)atoi(argv[2]), frames = 0;
    char *frame = malloc(bytes);
    int second_ms = 1000;
    dealer = zmq_socket(zmq_ctx_new(), ZMQ_DEALER);
    zmq_setsockopt(dealer, ZMQ_RCVTIMEO, &second_ms, sizeof second_ms);
    if (zmq_connect(dealer, argv[1])) return perror(argv[1]), 1;
    msgpack_sbuffer_init(&message);
    msgpack_packer_init(&packer, &message, msgpack_sbuffer_write);
    snprintf(stream, sizeof stream, "%lx-%x", (long)time(NULL), getpid());

    begin("start", 1); text("level", "raw");
    deliver();
    for (; fread(frame, bytes, 1, stdin); frames++) {
        begin(frames ? "shot" : "dark", 3); count("number", frames ? frames : 1); text("dtype", "u2");
        word("data"); msgpack_pack_bin(&packer, bytes); msgpack_pack_bin_body(&packer, frame, bytes);
        deliver();
    }
    begin("stop", 2); count("shots", frames ? frames - 1 : 0); count("darks", frames > 0);
    deliver();
    return 0;
}
