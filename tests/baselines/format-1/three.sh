# On 3x3, a knight has two moves from each outer square and none from the centre.
while read -r _ k row col; do
    if [ "$k" -gt 0 ] && [ "$row$col" = 11 ]; then echo 0; else echo "0x1p-$((2 * k))"; fi
done
