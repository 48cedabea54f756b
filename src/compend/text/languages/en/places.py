"""Places that news is often sent from, in small letters. The lists are model-written.

Names that are as often a label, such as "Reading", "Split" and "Mobile", are left out.
"""


def _names(listing: str) -> frozenset[str]:
    return frozenset(name.replace("_", " ") for name in listing.split())


CITIES = _names(
    """abu_dhabi abuja accra addis_ababa algiers amman amsterdam ankara athens atlanta auckland
    austin baghdad baltimore bangkok barcelona beijing beirut belfast belgrade bengaluru berlin
    birmingham bogota bonn boston brasilia brussels bucharest budapest buenos_aires cairo canberra
    cape_town caracas cardiff chicago cincinnati cleveland colombo copenhagen dakar dallas damascus
    denver detroit dhaka doha dubai dublin edinburgh frankfurt gaza_city geneva glasgow hanoi harare
    havana helsinki hong_kong honolulu houston indianapolis islamabad istanbul jakarta jerusalem
    johannesburg kabul karachi kathmandu khartoum kiev kuala_lumpur kyiv lagos las_vegas lima lisbon
    london los_angeles madrid manchester manila melbourne mexico_city miami milan milwaukee
    minneapolis montreal moscow mumbai munich nairobi nashville new_delhi new_orleans new_york osaka
    oslo ottawa paris philadelphia phoenix pittsburgh prague rio_de_janeiro riyadh rome sacramento
    salt_lake_city san_antonio san_diego san_francisco santiago sao_paulo sarajevo seattle seoul
    shanghai st_louis stockholm sydney taipei tehran tel_aviv the_hague tokyo toronto tunis
    united_nations vancouver vatican_city vienna warsaw washington wellington zurich"""
)

# What follows a town's name: a country, a state or a province, whole or cut short.
REGIONS = _names(
    """afghanistan albania algeria angola argentina armenia australia austria azerbaijan bahrain
    bangladesh belarus belgium bolivia bosnia bosnia-herzegovina brazil britain bulgaria cambodia
    cameroon canada chile china colombia congo costa_rica croatia cuba cyprus czech_republic denmark
    ecuador egypt el_salvador england eritrea estonia ethiopia fiji finland france gaza_strip
    germany ghana greece guatemala haiti honduras hungary iceland india indonesia iran iraq ireland
    israel italy ivory_coast jamaica japan jordan kazakhstan kenya kosovo kuwait laos latvia lebanon
    liberia libya lithuania luxembourg malaysia mali malta mexico moldova mongolia morocco
    mozambique myanmar nepal netherlands new_zealand nicaragua niger nigeria north_korea
    northern_ireland norway oman pakistan panama paraguay peru philippines poland portugal
    puerto_rico qatar romania russia rwanda saudi_arabia scotland senegal serbia sierra_leone
    singapore slovakia slovenia somalia south_africa south_korea spain sri_lanka sudan sweden
    switzerland syria taiwan tanzania thailand tunisia turkey uganda uk ukraine united_arab_emirates
    uruguay uzbekistan venezuela vietnam wales west_bank yemen yugoslavia zambia zimbabwe
    alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii
    idaho illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan
    minnesota mississippi missouri montana nebraska nevada new_hampshire new_jersey new_mexico
    new_york north_carolina north_dakota ohio oklahoma oregon pennsylvania rhode_island
    south_carolina south_dakota tennessee texas utah vermont virginia washington west_virginia
    wisconsin wyoming alberta british_columbia ontario quebec
    ala ariz ark calif colo conn dc del fla ga ill ind kan ky la md mass mich minn miss mo mont neb
    nev nh nj nm ny nc nd okla ore pa ri sc sd tenn va vt wash wva wis wyo"""
)
