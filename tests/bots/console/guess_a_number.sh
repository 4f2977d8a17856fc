while read -r n; do echo Too low; done
