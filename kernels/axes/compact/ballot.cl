HELPER uint2 count_alive(bool alive) {
  const uint4 votes = sub_group_ballot(alive);
  return (uint2)(sub_group_ballot_exclusive_scan(votes), sub_group_ballot_bit_count(votes));
}
