<?xml version="1.0" encoding="UTF-8"?>
<resource xmlns="http://datacite.org/schema/kernel-4">
  <identifier identifierType="DOI">10.5281/zenodo.1967555</identifier>
  <titles><title>Benchmarking Machine Learning in HEP</title></titles>
  <creators>
    <creator><creatorName>Sabina Manafli</creatorName><affiliation>CERN openlab summer student</affiliation></creator>
  </creators>
  <resourceType resourceTypeGeneral="Report"/>
  <publicationYear>2018</publicationYear>
  <dates><date dateType="Issued">2018-12-05</date></dates>
  <publisher>Zenodo</publisher>
  <subjects><subject>CERN openlab</subject><subject>summer student programme</subject></subjects>
  <rightsList>
    <rights rightsURI="https://creativecommons.org/licenses/by/4.0/">Creative Commons Attribution 4.0 International</rights>
  </rightsList>
  <relatedIdentifiers>
    <relatedIdentifier relationType="IsVersionOf" relatedIdentifierType="DOI">10.5281/zenodo.1967554</relatedIdentifier>
  </relatedIdentifiers>
</resource>
