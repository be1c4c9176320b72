/* The alternating bit protocol over two links that lose messages. The sender numbers its items
   modulo N and gives each a payload of its choice; the receiver checks that none is lost or doubled. */
#ifndef N
#define N 4
#endif
#ifndef K
#define K 2
#endif

chan sent = [K] of { bit, byte, byte };
chan arrived = [K] of { bit, byte, byte };
chan acked = [K] of { bit };
chan returned = [K] of { bit };

active proctype Sender() {
  xs sent;
  xr returned;
  bit odd, answer;
  byte number, payload;
end:
  do
  :: atomic { select (payload : 0 .. N - 1); sent!odd, number, payload };
end_wait:
     do
     :: atomic {
          returned?answer ->
          if
          :: answer == odd -> answer = 0; payload = 0; odd = !odd; number = (number + 1) % N; break
          :: else -> answer = 0
          fi
        }
     :: sent!odd, number, payload  /* timeout */
     od
  od
}

active proctype Forth() {
  xr sent;
  xs arrived;
  bit odd;
  byte number, payload;
end:
  do
  :: atomic {
       sent?odd, number, payload ->
       if :: arrived!odd, number, payload :: skip fi;
       odd = 0; number = 0; payload = 0
     }
  od
}

active proctype Receiver() {
  xr arrived;
  xs acked;
  bit odd, expected;
  byte number, next;
end:
  do
  :: atomic {
       arrived?odd, number, _ ->
       if
       :: odd == expected -> assert(number == next); expected = !expected; next = (next + 1) % N
       :: else
       fi;
       number = 0; acked!odd; odd = 0
     }
  od
}

active proctype Back() {
  xr acked;
  xs returned;
  bit odd;
end:
  do
  :: atomic { acked?odd -> if :: returned!odd :: skip fi; odd = 0 }
  od
}
