/* bakery.parley for Spin. */
#define MOST (N + 1)
bool choosing[N];
byte number[N], inside;

active [N] proctype Thread() {
  byte highest, other;
end:
  do
  :: choosing[_pid] = true;
     do
     :: d_step { other < N -> highest = (number[other] > highest -> number[other] : highest); other++ }
     :: other == N -> other = 0; break
     od;
     if
     :: highest < MOST ->
        number[_pid] = highest + 1;
        choosing[_pid] = false;
        do
        :: d_step { other == _pid -> other++ }
        :: other < N && other != _pid && !choosing[other] ->
           d_step {
             number[other] == 0 || number[other] > highest + 1 ||
             (number[other] == highest + 1 && other > _pid) -> other++
           }
        :: other == N -> other = 0; highest = 0; break
        od;
        atomic { inside++; assert(inside == 1) };
        inside--;
        number[_pid] = 0
     :: else -> d_step { highest = 0; choosing[_pid] = false }
     fi
  od
}
