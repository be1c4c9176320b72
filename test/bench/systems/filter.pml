/* filter.parley for Spin. */
byte level[N], victim[N], inside;

active [N] proctype Thread() {
  byte stage = 1, other;
end:
  do
  :: stage < N ->
     level[_pid] = stage;
     victim[stage] = _pid;
     do
     :: d_step { other == _pid -> other++ }
     :: d_step {
          other < N && other != _pid && (level[other] < stage || victim[stage] != _pid) -> other++
        }
     :: other == N -> other = 0; stage++; break
     od
  :: stage == N ->
     d_step { inside++; assert(inside == 1) };
     inside--;
     level[_pid] = 0;
     stage = 1
  od
}
