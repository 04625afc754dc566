# Installs the decks, fonts and wallpapers that scenes are rendered from. It needs root on Debian 12, unless they are there.
set -euo pipefail

packages=(
    gnome-cards-data librsvg2-bin mate-backgrounds lomiri-wallpapers-{16.04,20.04}
    fonts-{b612,cabin,cmu,crosextra-caladea,crosextra-carlito,dejavu-core,dejavu-extra,freefont-ttf}
    fonts-{go,jura,lato,league-spartan,liberation,linuxlibertine,oldstandard,open-sans,oxygen,paratype}
    fonts-{play,quicksand,roboto-slab,roboto-unhinted,sil-charis,urw-base35}
)
dpkg --status "${packages[@]}" >/dev/null 2>&1 && exit 0

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
