/* A primary and a backup each hold N keys. Two clients write and read through the primary, which
   passes each request on to the backup and checks that the two agree. */
#ifndef N
#define N 3
#endif
#ifndef K
#define K 2
#endif

mtype = { put, get, val, stored };
chan up[2] = [K] of { mtype, byte, byte };
chan down[2] = [K] of { mtype, byte };
chan copy = [K] of { mtype, byte, byte };
chan reply = [K] of { mtype, byte };

active [2] proctype Client() {
  chan out = up[_pid];
  chan inp = down[_pid];
  xs out;
  xr inp;
  byte key, value;
end:
  do
  :: atomic {
       select (key : 0 .. N - 1); select (value : 0 .. 2);
       out!put, key, value; key = 0; value = 0
     };
     inp?stored, _
  :: atomic { select (key : 0 .. N - 1); out!get, key, 0; key = 0 };
     inp?val, _
  od
}

#define SERVE(c) \
  :: atomic { \
       from##c?put, key, value -> store[key] = value; copy!put, key, value; key = 0; value = 0 \
     }; \
     atomic { reply?stored, _ -> to##c!stored, 0 } \
  :: atomic { from##c?get, key, _ -> copy!get, key, 0 }; \
     atomic { \
       reply?val, value -> assert(value == store[key]); to##c!val, value; key = 0; value = 0 \
     }

active proctype Primary() {
  byte store[N], key, value;
  chan from0 = up[0], from1 = up[1], to0 = down[0], to1 = down[1];
  xr from0, from1, reply;
  xs to0, to1, copy;
end:
  do SERVE(0) SERVE(1) od
}

active proctype Backup() {
  byte store[N], key, value;
  xr copy;
  xs reply;
end:
  do
  :: atomic { copy?put, key, value -> store[key] = value; reply!stored, 0; key = 0; value = 0 }
  :: atomic { copy?get, key, _ -> reply!val, store[key]; key = 0 }
  od
}
